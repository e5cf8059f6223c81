import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  DROPPING,
  FEATURE_TOLERANCE,
  ONE_WAY,
  ONE_WAY_COSINE,
  PASSING,
  SPECULATIVE_DISTANCE,
} from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { PairField } from "../broad-phase/pair-list.ts";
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
 * A contact with a one-way collider passes while it comes from the wrong side. Having passed, it
 * turns solid only once it is all but clear and no longer rising, so a body that jumps short is not lifted through.
 */
export class OneWays {
  /** For each body, the last tick at which it was passing through something. */
  passingAt = new Float64Array(0);

  reserve(bodyCount: number): void {
    this.passingAt = withRoom(this.passingAt, bodyCount);
  }

  /** PASSING, with or without DROPPING, or 0 if the contact is solid. The pair still has the last step's flags. */
  passageOf(model: Model, pairs: Int32Array, pair: number, manifold: Manifold): number {
    const { tick } = model;
    const colliders = model.colliders.rows;
    const former = pairs[pair + PairField.Flags];
    const a = pairs[pair + PairField.ColliderA];
    const b = pairs[pair + PairField.ColliderB];
    const drops =
      (former & DROPPING) !== 0 ||
      colliders[a * ColliderField.Stride + ColliderField.DropsAt] === tick ||
      colliders[b * ColliderField.Stride + ColliderField.DropsAt] === tick;
    const bodies = model.bodies.rows;
    const bodyA = pairs[pair + PairField.BodyA] * BodyField.Stride;
    const bodyB = pairs[pair + PairField.BodyB] * BodyField.Stride;
    const rise =
      manifold.normalX * (bodies[bodyB + BodyField.DeltaX] - bodies[bodyA + BodyField.DeltaX]) +
      manifold.normalY * (bodies[bodyB + BodyField.DeltaY] - bodies[bodyA + BodyField.DeltaY]);
    const isUnderWay = manifold.deepest < -SPECULATIVE_DISTANCE * model.unit || rise > FEATURE_TOLERANCE * model.unit;
    if (!drops && !(former & PASSING && isUnderWay) && areSolidAlong(model, a, b, manifold)) return 0;
    this.passingAt[pairs[pair + PairField.BodyA]] = this.passingAt[pairs[pair + PairField.BodyB]] = tick;
    return drops ? PASSING | DROPPING : PASSING;
  }
}
