import { withRoom } from "../../model/math/grow.ts";
import { writeRotation } from "../../model/math/trig.ts";
import { RIGID } from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";

const enum SumField {
  Count,
  /** Of the offsets r from the group's leader, which lose no digits, of the velocities v, of r × v and of r². */
  X,
  Y,
  VelocityX,
  VelocityY,
  Moment,
  Squares,
  Stride,
}

/** Gives the particles of each rigid group the one rigid motion that has their momentum. */
export class RigidGroups {
  private sums = new Float64Array(0);
  private readonly turn = new Float64Array(2);

  stiffen({ particles: { rows: particles, slotCount } }: Fluid, { substep, rigidGroupCount }: FluidPlan): void {
    const { turn } = this;
    const sums = (this.sums = withRoom(this.sums, rigidGroupCount * SumField.Stride)).fill(0);
    for (let pass = 0; pass < 2; pass++) {
      for (let own = 0; own < slotCount * ParticleField.Stride; own += ParticleField.Stride) {
        if (!(particles[own + ParticleField.Flags] & RIGID)) continue;
        const sum = ((particles[own + ParticleField.Group] | 0) - 1) * SumField.Stride;
        const leader = (particles[own + ParticleField.Leader] | 0) * ParticleField.Stride;
        const x = particles[own + ParticleField.X] - particles[leader + ParticleField.X];
        const y = particles[own + ParticleField.Y] - particles[leader + ParticleField.Y];
        if (pass === 0) {
          sums[sum + SumField.Count]++;
          sums[sum + SumField.X] += x;
          sums[sum + SumField.Y] += y;
          sums[sum + SumField.VelocityX] += particles[own + ParticleField.VelocityX];
          sums[sum + SumField.VelocityY] += particles[own + ParticleField.VelocityY];
          sums[sum + SumField.Moment] +=
            x * particles[own + ParticleField.VelocityY] - y * particles[own + ParticleField.VelocityX];
          sums[sum + SumField.Squares] += x * x + y * y;
          continue;
        }
        const count = sums[sum + SumField.Count];
        const centerX = sums[sum + SumField.X] / count;
        const centerY = sums[sum + SumField.Y] / count;
        const moment =
          sums[sum + SumField.Moment] -
          (centerX * sums[sum + SumField.VelocityY] - centerY * sums[sum + SumField.VelocityX]);
        const inertia = sums[sum + SumField.Squares] - count * (centerX * centerX + centerY * centerY);
        // Each particle takes the chord of its arc, so the shape holds.
        turn[0] = count > 1 && inertia > 0 ? (substep * moment) / inertia : 0;
        writeRotation(turn, 0, turn, 0);
        particles[own + ParticleField.VelocityX] =
          sums[sum + SumField.VelocityX] / count + ((turn[0] - 1) * (x - centerX) - turn[1] * (y - centerY)) / substep;
        particles[own + ParticleField.VelocityY] =
          sums[sum + SumField.VelocityY] / count + (turn[1] * (x - centerX) + (turn[0] - 1) * (y - centerY)) / substep;
      }
    }
  }
}
