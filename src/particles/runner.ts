import { CLEAR_FORCES, EXPLODE, EXPLODE_BY_WIDTH, SHIFT_ORIGIN } from "../../model/constants.ts";
import { reaches, type WorldEdit } from "../../model/edit-world.ts";
import { BARRIER, PARTICLE_LEFT, PARTICLE_SENSED, PARTICLE_TOUCHED } from "../../model/particles/constants.ts";
import { FluidPlan, ParticleField, type StepInput } from "../../model/particles/fluid.ts";
import type { StepSettings } from "../../model/step-plan.ts";
import type { StepEvents } from "../events/step-events.ts";
import type { Frame, Group } from "../snapshot/item.ts";
import type { CanvasFrame, GpuFrame, Plugin, PluginStep } from "../world/plugin.ts";
import type { ParticleSystem } from "./api.ts";
import { firstPaceOf } from "./first-pace.ts";
import { HostStep } from "./host-step.ts";
import { paintParticles } from "./paint-canvas.ts";
import type { Population } from "./population.ts";
import { declareState, TABLES } from "./state.ts";

/** Unless told otherwise, a nominal substep is so short that gravity moves a particle at rest by this share of its radius. */
const FALL_SHARE = 0.01;
/** It divides a step of this length evenly, s, into at most so many. */
const NOMINAL_STEP = 1 / 60;
const MAX_NOMINAL_SUBSTEPS = 8;
const MAX_PACE = 6;

export const PARTICLES_TAG = "particles";

/** A system's part in its world's life. */
export class Runner implements Plugin {
  readonly tag = PARTICLES_TAG;
  readonly tables = TABLES;
  readonly state: Group<Frame>;
  handle: ParticleSystem | undefined;
  private readonly plan = new FluidPlan();

  constructor(readonly population: Population) {
    this.state = declareState(population);
  }

  get id(): number {
    return this.population.id;
  }

  prepare(world: StepSettings, dt: number): PluginStep | undefined {
    const { population } = this;
    const { settings, store, handlers, registry } = population;
    const isRunning = !settings.paused && population.count > 0;
    const host = new HostStep(population, isRunning ? dt : 0, world.autoClearForces);
    if (!isRunning && !host.hasForces) {
      store.steppedTime = 0;
      return undefined;
    }
    const namesColliders = isRunning && handlers.has("contact");
    if (namesColliders) handlers.watchedAt = registry.model.tick;
    const passes = isRunning ? store.driver.passesOf(this.planOf(world, dt, host.input), host.input, world) : {};
    if (registry.backend.kind === "cpu") return { ...passes, namesColliders, beforeForces: () => host.commit() };
    // The GPU tells only later whether it took the step.
    host.commit();
    return { ...passes, namesColliders, undo: () => host.undo() };
  }

  private planOf({ gravityX, gravityY, bounds, fields }: StepSettings, dt: number, { ties }: StepInput): FluidPlan {
    const { population, plan } = this;
    const { settings, store, groups, handlers, registry } = population;
    plan.gravityX = settings.gravityScale * gravityX;
    plan.gravityY = settings.gravityScale * gravityY;
    // Without gravity they are given the speed limit that they would have with the usual one.
    const pull = Math.max(
      Math.sqrt(plan.gravityX * plan.gravityX + plan.gravityY * plan.gravityY),
      10 * registry.model.unit,
    );
    const needed = Math.ceil(NOMINAL_STEP * Math.sqrt(pull / (FALL_SHARE * settings.radius)));
    const { slotCount } = store.fluid.particles;
    plan.dt = dt;
    plan.span = settings.substeps ?? (dt / NOMINAL_STEP) * Math.min(needed, MAX_NOMINAL_SUBSTEPS);
    // A GPU is sent every substep that it may need. n particles stand some √n deep at most, and pace² follows depth.
    plan.maxPace = settings.substeps ? 1 : Math.max(1, Math.min(Math.sqrt(Math.sqrt(slotCount)) / 2.5, MAX_PACE));
    plan.allowance = 8 + slotCount / 256;
    // This is 1 at the default, and levels off short of what would overshoot.
    plan.stiffness = (1.25 * settings.pressureStrength) / (settings.pressureStrength + 0.0125);
    plan.diameter = population.diameter;
    plan.leastPace = firstPaceOf(store, plan);
    plan.mass = population.particleMass;
    plan.tune(settings, settings.filter);
    plan.rigidGroupCount = groups.rigidCount > 0 ? groups.slots.slotCount : 0;
    plan.id = population.id;
    plan.isPulled = Number(settings.forces && fields.length > 0);
    plan.hasBarriers = Number((store.flagsSeen & BARRIER) !== 0);
    plan.hasLateTies = Number(store.fluid.hasLateTies || ties !== undefined);
    const contacts = settings.sensors ? PARTICLE_TOUCHED | PARTICLE_SENSED : PARTICLE_TOUCHED;
    plan.reports = (handlers.has("contact") ? contacts : 0) | (bounds ? PARTICLE_LEFT : 0);
    return plan;
  }

  finishStep(): void {
    this.population.expire();
  }

  postEvents(events: StepEvents): void {
    this.population.handlers.postEvents(events);
  }

  editWorld({ kind, position, radius, impulse, mask = -1 }: WorldEdit): void {
    const { store, settings, diameter, particleMass } = this.population;
    const isSplashed = settings.forces && !settings.paused && reaches(mask, settings.filter.category);
    if (isSplashed && kind === EXPLODE)
      store.driver.splash({ ...position, radius, inset: 0, speed: impulse / particleMass });
    if (isSplashed && kind === EXPLODE_BY_WIDTH)
      store.driver.splash({ ...position, radius, inset: settings.radius, speed: (impulse * diameter) / particleMass });
    if (kind === CLEAR_FORCES) store.clearForces();
    if (kind !== SHIFT_ORIGIN) return;
    for (const slot of store.find(() => true)) store.add(slot, ParticleField.X, -position.x, -position.y);
  }

  paintCanvas(frame: CanvasFrame): void {
    const { store, settings } = this.population;
    paintParticles(store.fluid, frame, settings.radius, store.steppedTime);
  }

  paintGpu(frame: GpuFrame): void {
    const { store, settings } = this.population;
    store.driver.paint(frame, settings.radius, store.steppedTime);
  }

  destroy(): void {
    const { population } = this;
    population.isDestroyed = true;
    population.store.driver.destroy();
  }
}
