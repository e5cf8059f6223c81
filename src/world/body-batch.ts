import {
  EDIT_FORCE,
  EDIT_IMPULSE,
  EDIT_POSITION,
  EDIT_ROTATION,
  EDIT_SPIN,
  EDIT_VELOCITY,
  EDIT_WAKE,
} from "../../model/constants.ts";
import type { Body, BodyBatch } from "../api/bodies.ts";
import { between, invalid, reals, wholeBetween } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies } from "../input/proxies.ts";
import { ZERO } from "../input/vec2.ts";
import { scaleRangeOf } from "../shapes/scale.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import { applyBatchEdit } from "../stores/batch-edit.ts";
import { ownVertexCount } from "../stores/colliders.ts";
import type { BatchEdit } from "../stores/edit-listener.ts";
import { batchOptions } from "../stores/option-checks.ts";
import type { Registry } from "./registry.ts";
import type { Keepsake } from "./rollback/keepsakes.ts";

const NAME = "createBodies: options";

function assertLength(list: ArrayLike<number> | undefined, name: string, length: number): void {
  if (list && list.length !== length) throw invalid(name, list, `${length} numbers, to match the bodies`);
}

/** Checks that each shape stays within the limits on size, and returns how many vertex slots they take. */
function checkScales(scales: ArrayLike<number>, shapeOf: (i: number) => ShapeValue): number {
  const ranges = new Map<ShapeValue, [least: number, most: number]>();
  let vertexCount = 0;
  for (let i = 0; i < scales.length; i++) {
    const shape = shapeOf(i);
    if (!ranges.has(shape)) ranges.set(shape, scaleRangeOf(shape));
    const [least, most] = ranges.get(shape)!;
    if (scales[i] < least || scales[i] > most) between(least, most)(scales[i], `${NAME}.scales[${i}]`);
    vertexCount += ownVertexCount(shape, scales[i]);
  }
  return vertexCount;
}

export function createBatch(registry: Registry, options: unknown): BodyBatch {
  const settings = batchOptions(options, NAME);
  const { shape: shapes, angles, linearVelocities, shapeIndices, scales, angle = 0, linearVelocity = ZERO } = settings;
  const positions = settings.positions ?? reals(undefined, `${NAME}.positions`);
  if (positions.length % 2 !== 0) throw invalid(`${NAME}.positions`, positions, "an x and a y for each body");
  if (!shapes?.length) throw invalid(`${NAME}.shape`, shapes, "a shape, or a list of one or more");
  const count = positions.length / 2;
  assertLength(angles, `${NAME}.angles`, count);
  assertLength(linearVelocities, `${NAME}.linearVelocities`, 2 * count);
  assertLength(shapeIndices, `${NAME}.shapeIndices`, count);
  assertLength(scales, `${NAME}.scales`, count);
  for (let i = 0; shapeIndices && i < count; i++) {
    if (!(shapeIndices[i] in shapes)) wholeBetween(0, shapes.length - 1)(shapeIndices[i], `${NAME}.shapeIndices[${i}]`);
  }
  const shapeOf = (i: number): ShapeValue => shapes[shapeIndices ? shapeIndices[i] : i % shapes.length];
  let pieceCount = 0;
  for (let i = 0; i < count; i++) pieceCount += shapeOf(i).pieces.length;
  const vertexCount = scales ? checkScales(scales, shapeOf) : 0;
  registry.reserve("createBodies", count, pieceCount, shapes, 0, vertexCount);

  const firstId = registry.bodies.ids.nextId;
  const indices = new Uint32Array(count);
  const start = { x: 0, y: 0, angle, velocityX: linearVelocity.x, velocityY: linearVelocity.y, scale: 1 };
  for (let i = 0; i < count; i++) {
    start.x = positions[2 * i];
    start.y = positions[2 * i + 1];
    if (scales) start.scale = scales[i];
    if (angles) start.angle = angles[i];
    if (linearVelocities) {
      start.velocityX = linearVelocities[2 * i];
      start.velocityY = linearVelocities[2 * i + 1];
    }
    indices[i] = registry.bodies.create(start, settings, [shapeOf(i)], true);
  }
  return new Batch(registry, firstId, indices);
}

/** Its bodies have consecutive ids, which tells them from later bodies in the same slots. */
class Batch implements BodyBatch {
  readonly count: number;
  readonly indices: Uint32Array;
  readonly #registry: Registry;
  /** After a rewind to before the batch, its ids are given again, and it has none. */
  #firstId: number;
  readonly #keepsake: Keepsake<number>;
  /** A copy of `indices`, which a program could change. */
  readonly #slots: Uint32Array;
  /** The handles given out, which stay readable after their bodies are destroyed. */
  readonly #given = new Map<number, Body>();

  constructor(registry: Registry, firstId: number, indices: Uint32Array) {
    this.#registry = registry;
    this.#firstId = firstId;
    this.count = indices.length;
    this.indices = indices;
    this.#slots = indices.slice();
    this.#keepsake = {
      save: () => (this.#firstId > 0 ? firstId : undefined),
      load: (id = -Infinity) => (this.#firstId = id),
    };
    registry.keepsakes.add(this.#keepsake);
    Object.freeze(allowProxies(this));
  }

  at(i: number): Body {
    wholeBetween(0, this.count - 1)(i, "batch.at: i");
    const slot = this.#registry.bodies.ids.slotOf(this.#firstId + i);
    const body = slot === undefined ? this.#given.get(i) : this.#registry.body(slot);
    if (!body) throw new ScreeError("destroyed", `batch.at: body ${i} is destroyed. Ask for a handle before that.`);
    this.#given.set(i, body);
    return body;
  }

  setVelocities(linear: ArrayLike<number> | undefined, angular?: ArrayLike<number>): void {
    this.#edit("setVelocities", (linear === undefined ? 0 : EDIT_VELOCITY) | (angular === undefined ? 0 : EDIT_SPIN), {
      vectors: linear === undefined ? linear : this.#column(linear, "setVelocities: linear", 2),
      angulars: angular === undefined ? angular : this.#column(angular, "setVelocities: angular", 1),
    });
  }

  setTransforms(positions: ArrayLike<number>, angles?: ArrayLike<number>): void {
    this.#edit("setTransforms", EDIT_POSITION | (angles === undefined ? 0 : EDIT_ROTATION), {
      vectors: this.#column(positions, "setTransforms: positions", 2),
      angulars: angles === undefined ? angles : this.#column(angles, "setTransforms: angles", 1),
    });
  }

  applyForces(forces: ArrayLike<number>): void {
    this.#edit("applyForces", EDIT_FORCE, { vectors: this.#column(forces, "applyForces: forces", 2) });
  }

  applyLinearImpulses(impulses: ArrayLike<number>): void {
    const vectors = this.#column(impulses, "applyLinearImpulses: impulses", 2);
    this.#edit("applyLinearImpulses", EDIT_IMPULSE, { vectors });
  }

  destroy(): void {
    if (this.#registry.isDestroyed) return;
    this.#registry.assertOpen("batch.destroy");
    // Last first, so that a batch made next gets the same slots in the same order.
    for (let i = this.count - 1; i >= 0; i--) {
      const slot = this.#registry.bodies.ids.slotOf(this.#firstId + i);
      if (slot !== undefined) this.#registry.destroyBody(slot);
    }
    this.#registry.handlers.flush();
  }

  /** Checks a list of `width` numbers for each body. */
  #column(list: unknown, name: string, width: number): ArrayLike<number> {
    const checked = reals(list, name);
    assertLength(checked, name, width * this.count);
    return checked;
  }

  #edit(method: string, parts: number, columns: Pick<BatchEdit, "vectors" | "angulars">): void {
    const { model, bodies, backend } = this.#registry;
    this.#registry.assertOpen(method);
    const edit = { parts: parts | EDIT_WAKE, slots: this.#slots, firstId: this.#firstId, ...columns };
    applyBatchEdit(model, bodies, edit);
    backend.batchEdited(edit);
  }
}
