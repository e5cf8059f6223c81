import { APART, NO_FEATURE } from "../constants.ts";
import { withRoom } from "../math/grow.ts";

export const enum PairField {
  ColliderA,
  ColliderB,
  BodyA,
  BodyB,
  /** A colour, LEFTOVER, GHOST or APART. */
  Color,
  Feature1,
  Feature2,
  /** MOVABLE_A and the rest. */
  Flags,
  Stride,
}

/** A contact's manifold and impulses. They mean nothing while its pair is APART. */
export const enum ContactField {
  /** From A to B. */
  NormalX,
  NormalY,
  /** From B's centre of mass to the point, on the world's axes, m. */
  Anchor1X,
  Anchor1Y,
  Anchor2X,
  Anchor2Y,
  /** Negative in overlap, m. */
  Separation1,
  Separation2,
  /** Over one substep, N·s. */
  NormalImpulse1,
  NormalImpulse2,
  TangentImpulse,
  /** 1 if the normal leads from one corner to another, and 0 if it is a face's. */
  IsCorner,
  Stride,
}

/** The collider pairs whose boxes overlap. Their order has no effect on the motion. */
export class PairList {
  count = 0;
  pairs = new Int32Array(0);
  contacts = new Float64Array(0);

  add(colliderA: number, colliderB: number, bodyA: number, bodyB: number, movable: number): void {
    const pair = this.count++ * PairField.Stride;
    const pairs = (this.pairs = withRoom(this.pairs, this.count * PairField.Stride));
    this.contacts = withRoom(this.contacts, this.count * ContactField.Stride);
    pairs[pair + PairField.ColliderA] = colliderA;
    pairs[pair + PairField.ColliderB] = colliderB;
    pairs[pair + PairField.BodyA] = bodyA;
    pairs[pair + PairField.BodyB] = bodyB;
    pairs[pair + PairField.Color] = APART;
    pairs[pair + PairField.Feature1] = NO_FEATURE;
    pairs[pair + PairField.Feature2] = NO_FEATURE;
    pairs[pair + PairField.Flags] = movable;
  }

  /** Removes a pair by moving the last one into its place. */
  remove(index: number): void {
    const last = --this.count;
    for (let field = 0; field < PairField.Stride; field++) {
      this.pairs[index * PairField.Stride + field] = this.pairs[last * PairField.Stride + field];
    }
    for (let field = 0; field < ContactField.Stride; field++) {
      this.contacts[index * ContactField.Stride + field] = this.contacts[last * ContactField.Stride + field];
    }
  }
}
