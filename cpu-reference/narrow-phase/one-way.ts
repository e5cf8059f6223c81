import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import {
  APART,
  DROPPING,
  FEATURE_TOLERANCE,
  ONE_WAY,
  ONE_WAY_COSINE,
  PASSING,
  SPECULATIVE_DISTANCE,
} from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { PairField, type PairList } from "../broad-phase/pair-list.ts";
import type { Manifold } from "./manifold.ts";

/** A direction from collider A to collider B. */
interface Normal {
  readonly normalX: number;
  readonly normalY: number;
}

/** Whether neither of two colliders is one-way and met from another side than its own. */
export function areSolidAlong(model: Model, colliderA: number, colliderB: number, normal: Normal): boolean {
  const colliders = model.colliders.rows;
  const bodies = model.bodies.rows;
  for (let side = 0; side < 2; side++) {
    const collider = (side === 0 ? colliderA : colliderB) * ColliderField.Stride;
    if (!(colliders[collider + ColliderField.Flags] & ONE_WAY)) continue;
    const body = (colliders[collider + ColliderField.Body] | 0) * BodyField.Stride;
    const cos = bodies[body + BodyField.Cos];
    const sin = bodies[body + BodyField.Sin];
    const facing =
      colliders[collider + ColliderField.OneWayX] * (cos * normal.normalX + sin * normal.normalY) +
      colliders[collider + ColliderField.OneWayY] * (cos * normal.normalY - sin * normal.normalX);
    if ((1 - 2 * side) * facing < ONE_WAY_COSINE) return false;
  }
  return true;
}

/**
 * How far one of two colliders stood over the top face of the other, one-way, with the share `rewind` of the last step's
 * move taken back, m. It is infinite if that has no such face.
 */
export function heightOver(model: Model, colliderA: number, colliderB: number, rewind: number): number {
  const colliders = model.colliders.rows;
  const bodies = model.bodies.rows;
  const vertices = model.vertices.rows;
  let height = Infinity;
  for (let side = 0; side < 2; side++) {
    const ledge = (side === 0 ? colliderA : colliderB) * ColliderField.Stride;
    const other = (side === 0 ? colliderB : colliderA) * ColliderField.Stride;
    if (!(colliders[ledge + ColliderField.Flags] & ONE_WAY) || colliders[ledge + ColliderField.VertexCount] < 2)
      continue;
    let top = -1;
    let best = ONE_WAY_COSINE;
    for (let i = 0; i < colliders[ledge + ColliderField.VertexCount]; i++) {
      const vertex = (colliders[ledge + ColliderField.FirstVertex] + i) * VertexField.Stride;
      const facing =
        colliders[ledge + ColliderField.OneWayX] * vertices[vertex + VertexField.NormalX] +
        colliders[ledge + ColliderField.OneWayY] * vertices[vertex + VertexField.NormalY];
      if (facing <= best) continue;
      best = facing;
      top = vertex;
    }
    if (top < 0) continue;

    const own = colliders[ledge + ColliderField.Body] * BodyField.Stride;
    const theirs = colliders[other + ColliderField.Body] * BodyField.Stride;
    const localX = vertices[top + VertexField.NormalX];
    const localY = vertices[top + VertexField.NormalY];
    const x = bodies[own + BodyField.Cos] * localX - bodies[own + BodyField.Sin] * localY;
    const y = bodies[own + BodyField.Sin] * localX + bodies[own + BodyField.Cos] * localY;
    let base = -localX * vertices[top + VertexField.X] - localY * vertices[top + VertexField.Y];
    base -= colliders[ledge + ColliderField.Radius] + colliders[other + ColliderField.Radius];
    for (let axis = 0; axis < 2; axis++) {
      const moved = bodies[theirs + BodyField.DeltaX + axis] - bodies[own + BodyField.DeltaX + axis];
      const apart = bodies[theirs + BodyField.X + axis] - bodies[own + BodyField.X + axis];
      base += (axis === 0 ? x : y) * (apart - rewind * moved);
    }
    const upX = bodies[theirs + BodyField.Cos] * x + bodies[theirs + BodyField.Sin] * y;
    const upY = bodies[theirs + BodyField.Cos] * y - bodies[theirs + BodyField.Sin] * x;
    for (let i = 0; i < colliders[other + ColliderField.VertexCount]; i++) {
      const vertex = (colliders[other + ColliderField.FirstVertex] + i) * VertexField.Stride;
      height = Math.min(height, base + upX * vertices[vertex + VertexField.X] + upY * vertices[vertex + VertexField.Y]);
    }
  }
  return height;
}

/**
 * A contact with a one-way collider passes while it comes from the wrong side. Having passed, it
 * turns solid only once it is all but clear and no longer rising, so a body that jumps short is not lifted through.
 *
 * One-way pieces side by side act as one surface. A body that is passing one passes each new one whose top it is
 * below, and one that is dropping drops through each that it has not come down on.
 */
export class OneWays {
  /** For each body, the last tick at which it was passing through something. */
  passingAt = new Float64Array(0);
  /** For each body, twice the last tick that it began while passing, plus one if it was dropping. */
  private beganAt = new Float64Array(0);

  reserve(bodyCount: number): void {
    this.passingAt = withRoom(this.passingAt, bodyCount);
    this.beganAt = withRoom(this.beganAt, bodyCount);
  }

  /** Before the manifolds: notes what each body was doing in the last step. */
  recall({ tick }: Model, { pairs, first, count }: PairList): void {
    for (let pair = first * PairField.Stride; pair < count * PairField.Stride; pair += PairField.Stride) {
      const flags = pairs[pair + PairField.Flags];
      for (let side = 0; side < 2 && flags & PASSING; side++) {
        const body = pairs[pair + PairField.BodyA + side];
        this.beganAt[body] = Math.max(this.beganAt[body], 2 * tick + (flags & DROPPING ? 1 : 0));
      }
    }
  }

  /** PASSING, with or without DROPPING, or 0 if the contact is solid. The pair still has the last step's flags. */
  passageOf(model: Model, pairs: Int32Array, pair: number, manifold: Manifold): number {
    const { tick } = model;
    const colliders = model.colliders.rows;
    const former = pairs[pair + PairField.Flags];
    const a = pairs[pair + PairField.ColliderA];
    const b = pairs[pair + PairField.ColliderB];
    const reach = SPECULATIVE_DISTANCE * manifold.unit;
    // The body that meets the one-way collider says how it began, unless the contact has been solid.
    const visitor =
      colliders[a * ColliderField.Stride + ColliderField.Flags] & ONE_WAY ? PairField.BodyB : PairField.BodyA;
    const began = pairs[pair + PairField.Color] === APART ? this.beganAt[pairs[pair + visitor]] - 2 * tick : -1;
    const drops =
      (former & DROPPING) !== 0 ||
      colliders[a * ColliderField.Stride + ColliderField.DropsAt] === tick ||
      colliders[b * ColliderField.Stride + ColliderField.DropsAt] === tick ||
      (began === 1 && heightOver(model, a, b, 1) <= reach);
    const bodies = model.bodies.rows;
    const bodyA = pairs[pair + PairField.BodyA] * BodyField.Stride;
    const bodyB = pairs[pair + PairField.BodyB] * BodyField.Stride;
    const rise =
      manifold.normalX * (bodies[bodyB + BodyField.DeltaX] - bodies[bodyA + BodyField.DeltaX]) +
      manifold.normalY * (bodies[bodyB + BodyField.DeltaY] - bodies[bodyA + BodyField.DeltaY]);
    const height = began >= 0 ? heightOver(model, a, b, 0) : Infinity;
    const isUnderWay =
      (former & PASSING && (manifold.deepest < -reach || rise > FEATURE_TOLERANCE * manifold.unit)) ||
      height < -reach ||
      (height < Infinity && height - heightOver(model, a, b, 1) > FEATURE_TOLERANCE * manifold.unit);
    if (!drops && !isUnderWay && areSolidAlong(model, a, b, manifold)) return 0;
    this.passingAt[pairs[pair + PairField.BodyA]] = this.passingAt[pairs[pair + PairField.BodyB]] = tick;
    return drops ? PASSING | DROPPING : PASSING;
  }
}
