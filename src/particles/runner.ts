import { CLEAR_FORCES, SHIFT_ORIGIN } from "../../model/constants.ts";
import type { WorldEdit } from "../../model/edit-world.ts";
import { PARTICLE_LEFT, PARTICLE_TOUCHED } from "../../model/particles/constants.ts";
import { FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import type { StepSettings } from "../../model/step-plan.ts";
import type { StepEvents } from "../events/step-events.ts";
import type { Digest } from "../snapshot/checksum.ts";
import type { CanvasFrame, GpuFrame, Plugin, PluginStep } from "../world/plugin.ts";
import type { ParticleSystem } from "./api.ts";
import { paintParticles } from "./paint-canvas.ts";
import type { Population } from "./population.ts";
import { captureSystem, checkpointSystem } from "./snapshot.ts";

/** Unless told otherwise, a substep is so short that gravity moves a particle at rest by this share of its radius. */
const FALL_SHARE = 0.01;
const MAX_CHOSEN_SUBSTEPS = 8;

export const PARTICLES_TAG = "particles";

/** A system's part in its world's life. */
export class Runner implements Plugin {
  readonly tag = PARTICLES_TAG;
  handle: ParticleSystem | undefined;
  private readonly plan = new FluidPlan();
  /** The length of the last step, or 0 if the particles stood still in it. */
  private dt = 0;

  constructor(readonly population: Population) {}

  get id(): number {
    return this.population.id;
  }

  prepare({ gravityX, gravityY, bounds, autoClearForces }: StepSettings, dt: number): PluginStep | undefined {
    const { population, plan } = this;
    const { settings, store, groups, handlers, registry } = population;
    const isRunning = !settings.paused && population.count > 0;
    this.dt = isRunning ? dt : 0;
    store.time += this.dt;
    store.spendForces(this.dt / population.particleMass, !autoClearForces);
    if (!isRunning) return undefined;

    groups.refresh();
    plan.gravityX = settings.gravityScale * gravityX;
    plan.gravityY = settings.gravityScale * gravityY;
    // Without gravity they are given the speed limit that they would have with the usual one.
    const pull = Math.max(
      Math.sqrt(plan.gravityX * plan.gravityX + plan.gravityY * plan.gravityY),
      10 * registry.model.unit,
    );
    const needed = Math.ceil(dt * Math.sqrt(pull / (FALL_SHARE * settings.radius)));
    plan.substeps = settings.substeps ?? Math.min(needed, MAX_CHOSEN_SUBSTEPS);
    plan.substep = dt / plan.substeps;
    plan.diameter = population.diameter;
    plan.mass = population.particleMass;
    plan.tune(settings, settings.filter);
    plan.rigidGroupCount = groups.rigidCount > 0 ? groups.slots.slotCount : 0;
    plan.id = population.id;
    plan.reports = (handlers.has("contact") ? PARTICLE_TOUCHED : 0) | (bounds ? PARTICLE_LEFT : 0);
    if (handlers.has("contact")) handlers.watchedAt = registry.model.tick;
    return { ...store.driver.passesOf(plan, bounds), namesColliders: handlers.has("contact") };
  }

  finishStep(): void {
    const expired = this.population.store.takeExpired();
    if (expired) this.population.destroyAll(expired);
  }

  postEvents(events: StepEvents): void {
    this.population.handlers.postEvents(events);
  }

  editWorld({ kind, position }: WorldEdit): void {
    const { store } = this.population;
    if (kind === CLEAR_FORCES) store.spendForces(0, false);
    if (kind !== SHIFT_ORIGIN) return;
    for (const slot of store.find(() => true)) store.add(slot, ParticleField.X, -position.x, -position.y);
  }

  capture(keepsUserData: boolean): ReturnType<Plugin["capture"]> {
    return captureSystem(this.population, keepsUserData);
  }

  checkpoint(): () => void {
    return checkpointSystem(this.population);
  }

  addToDigest(digest: Digest): void {
    const { store } = this.population;
    for (const slot of store.find(() => true))
      for (const field of [ParticleField.X, ParticleField.Y, ParticleField.VelocityX, ParticleField.VelocityY])
        digest.add(store.get(slot, field));
  }

  paintCanvas(frame: CanvasFrame): void {
    paintParticles(this.population.store.fluid, frame, this.population.settings.radius, this.dt);
  }

  paintGpu(frame: GpuFrame): void {
    this.population.store.driver.paint(frame, this.population.settings.radius, this.dt);
  }

  destroy(): void {
    const { population } = this;
    population.isDestroyed = true;
    population.store.driver.destroy();
  }
}
