import type { Body, BodyBatch } from "../api/bodies.ts";
import { invalid, reals, wholeBetween } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies } from "../input/proxies.ts";
import { ZERO } from "../input/vec2.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import { batchOptions } from "../stores/option-checks.ts";
import type { Registry } from "./registry.ts";

const NAME = "createBodies: options";

function assertLength(list: ArrayLike<number> | undefined, name: string, length: number): void {
  if (list && list.length !== length) throw invalid(name, list, `${length} numbers, to match the bodies`);
}

export function createBatch(registry: Registry, options: unknown): BodyBatch {
  const settings = batchOptions(options, NAME);
  const { shape: shapes, angles, linearVelocities, shapeIndices, angle = 0, linearVelocity = ZERO } = settings;
  const positions = settings.positions ?? reals(undefined, `${NAME}.positions`);
  if (positions.length % 2 !== 0) throw invalid(`${NAME}.positions`, positions, "an x and a y for each body");
  if (!shapes?.length) throw invalid(`${NAME}.shape`, shapes, "a shape, or a list of one or more");
  const count = positions.length / 2;
  assertLength(angles, `${NAME}.angles`, count);
  assertLength(linearVelocities, `${NAME}.linearVelocities`, 2 * count);
  assertLength(shapeIndices, `${NAME}.shapeIndices`, count);
  for (let i = 0; shapeIndices && i < count; i++) {
    if (!(shapeIndices[i] in shapes)) wholeBetween(0, shapes.length - 1)(shapeIndices[i], `${NAME}.shapeIndices[${i}]`);
  }
  const shapeOf = (i: number): ShapeValue => shapes[shapeIndices ? shapeIndices[i] : i % shapes.length];
  let pieceCount = 0;
  for (let i = 0; i < count; i++) pieceCount += shapeOf(i).pieces.length;
  registry.reserve("createBodies", count, pieceCount, shapes);

  const firstId = registry.bodies.ids.nextId;
  const indices = new Uint32Array(count);
  const start = { x: 0, y: 0, angle, velocityX: linearVelocity.x, velocityY: linearVelocity.y };
  for (let i = 0; i < count; i++) {
    start.x = positions[2 * i];
    start.y = positions[2 * i + 1];
    if (angles) start.angle = angles[i];
    if (linearVelocities) {
      start.velocityX = linearVelocities[2 * i];
      start.velocityY = linearVelocities[2 * i + 1];
    }
    indices[i] = registry.bodies.create(start, settings, shapeOf(i), true);
  }
  return new Batch(registry, firstId, indices);
}

/** Its bodies have consecutive ids, which tells them from later bodies in the same slots. */
class Batch implements BodyBatch {
  readonly count: number;
  readonly indices: Uint32Array;
  readonly #registry: Registry;
  readonly #firstId: number;
  /** The handles given out, which stay readable after their bodies are destroyed. */
  readonly #given = new Map<number, Body>();

  constructor(registry: Registry, firstId: number, indices: Uint32Array) {
    this.#registry = registry;
    this.#firstId = firstId;
    this.count = indices.length;
    this.indices = indices;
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
    const { bodies } = this.#registry;
    this.#registry.assertOpen("setVelocities");
    if (linear !== undefined)
      assertLength(reals(linear, "setVelocities: linear"), "setVelocities: linear", 2 * this.count);
    if (angular !== undefined)
      assertLength(reals(angular, "setVelocities: angular"), "setVelocities: angular", this.count);
    for (let i = 0; i < this.count; i++) {
      const slot = bodies.ids.slotOf(this.#firstId + i);
      if (slot !== undefined)
        bodies.setVelocity(slot, linear && { x: linear[2 * i], y: linear[2 * i + 1] }, angular?.[i]);
    }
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
}
