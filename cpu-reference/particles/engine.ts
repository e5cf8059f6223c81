import { ColliderField } from "../../model/collider-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { isOutside } from "../../model/outside.ts";
import {
  COLOR_MIXING,
  MAX_TOUCHES,
  PARTICLE_LEFT,
  PARTICLE_TOUCHED,
  RIGID,
  SKIN,
  WALL,
} from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import type { Reports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { CpuEngine } from "../engine.ts";
import { behave, BEHAVES, ColorMixer } from "./behaviors.ts";
import { pullBonds } from "./bonds.ts";
import { interact, weigh } from "./interact.ts";
import { Neighbours } from "./neighbours.ts";
import { kickBodies, press } from "./press.ts";
import { RigidGroups } from "./rigid.ts";
import { Scratch, TouchField, WorkField } from "./scratch.ts";
import { Toucher } from "./touch.ts";

/** Steps one particle system on the CPU, through the time that the bodies have just been stepped through. */
export class FluidEngine {
  private readonly neighbours = new Neighbours();
  private readonly scratch = new Scratch();
  private readonly mixer = new ColorMixer();
  private readonly groups = new RigidGroups();
  private readonly toucher: Toucher;
  /** For each particle, the collider that it last touched in this step, or -1. */
  private touched = new Int32Array(0);

  constructor(
    private readonly model: Model,
    private readonly host: CpuEngine,
    private readonly fluid: Fluid,
  ) {
    this.toucher = new Toucher(model, host.broadPhase.tree, host.solver.state);
  }

  step(plan: FluidPlan, bounds: StepPlan["bounds"]): void {
    const { model, host, fluid, neighbours, scratch, groups, toucher } = this;
    const { slotCount } = fluid.particles;
    this.touched = withRoom(this.touched, slotCount).fill(-1);
    host.sweptTree.stretch(host.solver.state, -1);
    for (let substep = 0; substep < plan.substeps; substep++) {
      toucher.rewind = 1 - substep / plan.substeps;
      neighbours.find(fluid.particles, plan);
      scratch.begin(slotCount, model.bodies.slotCount, (neighbours.flags & BEHAVES) !== 0 || fluid.bonds.liveCount > 0);
      toucher.touchAll(fluid, neighbours, scratch, plan);
      weigh(fluid, neighbours, scratch, plan);
      interact(neighbours, scratch, plan);
      if (neighbours.flags & BEHAVES) behave(fluid, neighbours, scratch, plan);
      if (neighbours.flags & COLOR_MIXING) this.mixer.mix(fluid, neighbours, scratch, plan);
      pullBonds(fluid, scratch, plan);
      press(model, fluid, scratch, plan);
      if (plan.rigidGroupCount > 0) groups.stiffen(fluid, plan);
      this.move(plan);
      kickBodies(model, scratch);
    }
    host.sweptTree.restore();
    this.report(plan, bounds, host.reports);
    fluid.revision++;
  }

  /** Moves each particle by at most a diameter, and out of the way of the shapes that it touches. */
  private move(plan: FluidPlan): void {
    const { toucher, touched } = this;
    const { work, touches } = this.scratch;
    const { rows: particles, slotCount } = this.fluid.particles;
    const { diameter, substep } = plan;
    for (let slot = 0; slot < slotCount; slot++) {
      const own = slot * ParticleField.Stride;
      const flags = particles[own + ParticleField.Flags] | 0;
      if (flags === 0) continue;
      const first = slot * MAX_TOUCHES * TouchField.Stride;
      const end = first + (work[slot * WorkField.Stride + WorkField.TouchCount] | 0) * TouchField.Stride;
      if (end > first && touches[first + TouchField.Gap] < diameter)
        touched[slot] = touches[first + TouchField.Collider];
      if (flags & WALL) continue;
      let x = substep * particles[own + ParticleField.VelocityX];
      let y = substep * particles[own + ParticleField.VelocityY];
      if (x * x + y * y > diameter * diameter && !(flags & RIGID)) {
        const share = diameter / Math.sqrt(x * x + y * y);
        particles[own + ParticleField.VelocityX] = (x *= share) / substep;
        particles[own + ParticleField.VelocityY] = (y *= share) / substep;
      }
      if (end > first && !(flags & RIGID)) {
        // Twice over, for a corner.
        for (let round = 0; round < 2; round++) {
          for (let touch = first; touch < end; touch += TouchField.Stride) {
            const least =
              touches[touch + TouchField.Advance] +
              Math.min(SKIN * diameter - touches[touch + TouchField.Gap], diameter / 2);
            const lack = Math.max(
              0,
              least - x * touches[touch + TouchField.NormalX] - y * touches[touch + TouchField.NormalY],
            );
            x += lack * touches[touch + TouchField.NormalX];
            y += lack * touches[touch + TouchField.NormalY];
          }
        }
        toucher.moveX = x;
        toucher.moveY = y;
        toucher.keepOutOfStatics(particles, slot, plan);
        x = toucher.moveX;
        y = toucher.moveY;
      }
      particles[own + ParticleField.X] += x;
      particles[own + ParticleField.Y] += y;
    }
  }

  /** Reports each particle that has touched another fixture than in the step before, or is out of bounds. */
  private report({ id, reports: wanted }: FluidPlan, bounds: StepPlan["bounds"], reports: Reports): void {
    const { rows: particles, slotCount } = this.fluid.particles;
    const colliders = this.model.colliders.rows;
    for (let slot = 0; slot < slotCount; slot++) {
      const own = slot * ParticleField.Stride;
      const collider = this.touched[slot];
      const fixture = collider < 0 ? 0 : colliders[collider * ColliderField.Stride + ColliderField.Fixture] + 1;
      let news = fixture > 0 && fixture !== particles[own + ParticleField.Touched] ? wanted & PARTICLE_TOUCHED : 0;
      particles[own + ParticleField.Touched] = fixture;
      if (isOutside(particles, own + ParticleField.X, bounds)) {
        if (particles[own + ParticleField.Flags] !== 0) news = PARTICLE_LEFT;
        particles[own + ParticleField.Flags] = 0;
      }
      if (news !== 0) reports.add(news, particles[own + ParticleField.Id], collider, 0, id);
    }
  }
}
