import { BodyField, BodyInfo } from "../../model/body-columns.ts";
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
  const serial = ++registry.bodies.batchCount;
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
    indices[i] = registry.bodies.create(start, settings, [shapeOf(i)], serial);
  }
  return new Batch(registry, firstId, serial, indices);
}

/** Its bodies have consecutive ids, which tells them from later bodies in the same slots. */
class Batch implements BodyBatch {
  readonly count: number;
  readonly indices: Uint32Array;
  readonly #registry: Registry;
  readonly #firstId: number;
  readonly #serial: number;
  /** A copy of `indices`, which a program could change. */
  readonly #slots: Uint32Array;
  /** The handles given out, which stay readable after their bodies are destroyed. */
  readonly #given = new Map<number, Body>();

  constructor(registry: Registry, firstId: number, serial: number, indices: Uint32Array) {
    this.#registry = registry;
    this.#firstId = firstId;
    this.count = indices.length;
    this.indices = indices;
    this.#slots = indices.slice();
    this.#serial = serial;
    Object.freeze(allowProxies(this));
  }

  at(i: number): Body {
    wholeBetween(0, this.count - 1)(i, "batch.at: i");
    const slot = this.#slotOf(i);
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
      const slot = this.#slotOf(i);
      if (slot !== undefined) this.#registry.destroyBody(slot);
    }
    this.#registry.handlers.flush();
  }

  /** Nothing, if the body is destroyed. After a rewind to before the batch, its id may be another's. */
  #slotOf(i: number): number | undefined {
    const { model, bodies } = this.#registry;
    const slot = this.#slots[i];
    const [rows, row] = [model.bodies.rowsFor(slot), slot * BodyField.Stride];
    const serial = bodies.info[slot * BodyInfo.Stride + BodyInfo.Batch] || this.#serial;
    return rows[row + BodyField.Id] === this.#firstId + i && rows[row + BodyField.InBatch] && serial === this.#serial
      ? slot
      : undefined;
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
    if (!this.#slots.some((_, i) => this.#slotOf(i) !== undefined)) return;
    const edit = { parts: parts | EDIT_WAKE, slots: this.#slots, firstId: this.#firstId, ...columns };
    applyBatchEdit(model, bodies, edit);
    backend.batchEdited(edit);
  }
}
