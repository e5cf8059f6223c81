import { ColliderField } from "../../model/collider-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { isOutside } from "../../model/outside.ts";
import {
  BARRIER,
  COLOR_MIXING,
  MAX_TOUCHES,
  PARTICLE_LEFT,
  PARTICLE_SENSED,
  PARTICLE_TOUCHED,
} from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField, type StepInput } from "../../model/particles/fluid.ts";
import type { Reports } from "../../model/reports.ts";
import type { StepSettings } from "../../model/step-plan.ts";
import type { CpuEngine } from "../engine.ts";
import { Barriers } from "./barriers.ts";
import { behave, BEHAVES, ColorMixer } from "./behaviors.ts";
import { Bonds } from "./bonds.ts";
import { pullParticles, pushParticles } from "./forces.ts";
import { fluidLinker } from "./hot-loops.ts";
import { accelerate, interact, measurePairs, weigh } from "./interact.ts";
import { moveFreely, moveTouching } from "./move.ts";
import { Neighbours } from "./neighbours.ts";
import { adjustPace, divideStep } from "./pace.ts";
import { kickBodies, press } from "./press.ts";
import { RigidGroups } from "./rigid.ts";
import { Scratch, TouchField } from "./scratch.ts";
import { makeTies } from "./ties.ts";
import { Toucher } from "./touch.ts";

/** Steps one particle system on the CPU, through the time that the bodies have just been stepped through. */
export class FluidEngine {
  private readonly neighbours = new Neighbours();
  private readonly scratch = new Scratch();
  private readonly mixer = new ColorMixer();
  private readonly groups = new RigidGroups();
  private readonly bonds = new Bonds();
  private readonly barriers = new Barriers();
  private readonly toucher: Toucher;
  private readonly link: ReturnType<typeof fluidLinker>;
  /** For each particle, the collider that it last touched in this step, and the sensor's; or -1. */
  private touched = new Int32Array(0);
  private sensed = new Int32Array(0);

  constructor(
    private readonly model: Model,
    private readonly host: CpuEngine,
    private readonly fluid: Fluid,
  ) {
    this.toucher = new Toucher(model, host.broadPhase.tree, host.solver.state);
    this.link = fluidLinker(fluid, this.neighbours, this.scratch);
  }

  step(plan: FluidPlan, { pushes, ties }: StepInput, { bounds, fields }: StepSettings): void {
    const { model, host, fluid, scratch } = this;
    const { slotCount } = fluid.particles;
    this.touched = withRoom(this.touched, slotCount).fill(-1);
    this.sensed = withRoom(this.sensed, slotCount).fill(-1);
    host.stopwatch?.lap("reports");
    if (ties) makeTies(fluid, ties, plan.diameter);
    pushParticles(fluid, pushes);
    divideStep(fluid, plan);
    host.sweptTree.stretch(host.solver.state, -1);
    for (let substep = 0; substep < plan.substeps; substep++) {
      if (plan.isPulled) pullParticles(model, fluid, fields, plan);
      this.meet(substep, plan);
      this.advance(plan);
      kickBodies(model, scratch);
    }
    host.sweptTree.restore();
    adjustPace(fluid, scratch, this.neighbours.flags, plan);
    this.report(plan, bounds, host.reports);
    fluid.revision++;
    host.stopwatch?.lap("particles");
  }

  /** Gives up its WebAssembly memory. The fluid keeps its values. */
  destroy(): void {
    this.link.release();
  }

  /** Finds the particles, shapes and sensors that each particle is near. */
  private meet(substep: number, plan: FluidPlan): void {
    const { fluid, neighbours, scratch, toucher } = this;
    neighbours.find(fluid.particles, plan.diameter, this.link);
    const hasBehaviors = (neighbours.flags & BEHAVES) !== 0 || fluid.bonds.liveCount > 0;
    scratch.begin(fluid.particles.slotCount, this.model.bodies.slotCount, hasBehaviors);
    toucher.begin(substep, plan);
    if (substep === 0) toucher.findSlack(neighbours, scratch, plan);
    toucher.touchAll(fluid, neighbours, scratch, plan);
    if (plan.reports & PARTICLE_SENSED) toucher.senseAll(fluid, neighbours, scratch, this.sensed, plan);
    for (let place = 0; place < scratch.touchingCount; place++) {
      const nearest = scratch.touching[place] * MAX_TOUCHES * TouchField.Stride;
      if (scratch.touches[nearest + TouchField.Gap] < plan.diameter)
        this.touched[scratch.touching[place]] = scratch.touches[nearest + TouchField.Collider];
    }
  }

  /** Gives each particle its new velocity, and moves it. */
  private advance(plan: FluidPlan): void {
    const { fluid, neighbours, scratch } = this;
    const { slotCount } = fluid.particles;
    const { diameter, substep } = plan;
    const loops = this.link();
    if (loops) {
      loops.measurePairs(neighbours.count, diameter);
      loops.weigh(slotCount, plan.stiffness, plan.firmness, plan.relaxation);
      loops.interact(neighbours.count, diameter, substep, plan.damping);
    } else {
      measurePairs(neighbours, scratch, plan);
      weigh(fluid, scratch, plan);
      interact(neighbours, scratch, plan);
    }
    if (neighbours.flags & BEHAVES) behave(fluid, neighbours, scratch, plan);
    if (neighbours.flags & COLOR_MIXING) this.mixer.mix(fluid, neighbours, scratch, plan);
    this.bonds.pullAll(fluid, scratch, plan);
    if (loops) loops.accelerate(slotCount, substep * plan.gravityX, substep * plan.gravityY);
    else accelerate(fluid, scratch, plan);
    press(this.model, fluid, scratch, plan);
    if (plan.rigidGroupCount > 0) this.groups.stiffen(fluid, plan);
    if (neighbours.flags & BARRIER) this.barriers.stopAll(fluid, neighbours, plan);
    if (loops) loops.moveFreely(slotCount, diameter, substep);
    else moveFreely(fluid, scratch, plan);
    moveTouching(fluid, scratch, this.toucher, plan);
  }

  /** Reports each particle that has come to another fixture or sensor than in the step before, or is out of bounds. */
  private report({ id: source, reports: wanted }: FluidPlan, bounds: StepSettings["bounds"], reports: Reports): void {
    const { rows: particles, slotCount } = this.fluid.particles;
    const colliders = this.model.colliders.rows;
    for (let slot = 0; slot < slotCount; slot++) {
      const own = slot * ParticleField.Stride;
      const id = particles[own + ParticleField.Id];
      const hasLeft = particles[own + ParticleField.Flags] !== 0 && isOutside(particles, own + ParticleField.X, bounds);
      if (hasLeft) reports.add(PARTICLE_LEFT, id, this.touched[slot], 0, source);
      if (hasLeft) particles[own + ParticleField.Flags] = 0;
      for (let field: number = ParticleField.Touched; field <= ParticleField.Sensed; field++) {
        const collider = (field === ParticleField.Touched ? this.touched : this.sensed)[slot];
        const fixture = collider < 0 ? 0 : colliders[collider * ColliderField.Stride + ColliderField.Fixture] + 1;
        if (wanted & PARTICLE_TOUCHED && !hasLeft && fixture > 0 && fixture !== particles[own + field])
          reports.add(PARTICLE_TOUCHED, id, collider, 0, source);
        particles[own + field] = fixture;
      }
    }
  }
}
