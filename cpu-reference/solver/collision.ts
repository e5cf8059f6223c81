import { advanceBlow } from "virtual:equations";
import { CAP_STAGE, COLLISION_ITERATIONS, MAX_BLOWS } from "../../model/constants.ts";

/** `Mover`, `Blow` and `Collision` in the equations describe these. */
export const enum MoverField {
  InverseMass,
  InverseInertia,
  Change,
  Stride = Change + 3,
}

export const enum BlowField {
  /** The starts of their rows. */
  MoverA,
  MoverB,
  NormalX,
  NormalY,
  Friction,
  Restitution,
  ArmsA,
  ArmsB = ArmsA + 3,
  Starts = ArmsB + 3,
  Masses = Starts + 3,
  Impulses = Masses + 3,
  Least = Impulses + 3,
  Stride = Least + 2,
}

export const enum CollisionField {
  Threshold,
  Unrest,
  Fastest,
  MostRestitution,
  Compression,
  Work = Compression + 2,
  Stride = Work + 2,
}

/** The contacts that strike at one instant. */
export class Collision {
  /** The first stands for all that cannot yield. */
  readonly movers = new Float64Array((MAX_BLOWS + 2) * MoverField.Stride);
  readonly blows = new Float64Array(MAX_BLOWS * BlowField.Stride);
  count = 0;
  /** Slower points do not bounce, m/s. */
  threshold = 0;
  private readonly shared = new Float64Array(CollisionField.Stride);

  /** Leaves each blow's impulses, and each mover's change of velocity. */
  solve(): void {
    const { blows, movers, shared } = this;
    shared.fill(0)[CollisionField.Threshold] = this.threshold;
    for (let stage = 0, iteration = 0; stage <= CAP_STAGE;) {
      shared[CollisionField.Unrest] = 0;
      for (let blow = 0; blow < this.count * BlowField.Stride; blow += BlowField.Stride) {
        const a = blows[blow + BlowField.MoverA] | 0;
        advanceBlow(blows, blow, movers, a, movers, blows[blow + BlowField.MoverB] | 0, shared, 0, stage);
      }
      iteration = shared[CollisionField.Unrest] > 0 ? (iteration + 1) % COLLISION_ITERATIONS : 0;
      if (iteration === 0) stage++;
    }
  }
}
