import { MAX_SLOTS } from "../../model/constants.ts";
import { PARTICLE_STRIDE, WALL } from "../../model/particles/constants.ts";
import { Fluid, ParticleField } from "../../model/particles/fluid.ts";
import { ScreeError } from "../input/error.ts";
import type { Vec2 } from "../input/vec2.ts";
import { Handles } from "../stores/handles.ts";
import type { Registry } from "../world/registry.ts";
import type { Drivers } from "./driver.ts";
import { ParticleHandlers } from "./events.ts";
import { Groups } from "./groups.ts";
import type { SystemSettings } from "./options.ts";
import { ParticleHandle } from "./particle.ts";
import { ParticleStore } from "./store.ts";

/** A system's stores, and the handles to what is in them. A particle's handle is created on first access. */
export class Population {
  readonly store: ParticleStore;
  readonly groups = new Groups(this);
  readonly handlers = new ParticleHandlers(this);
  readonly handles = new Handles(ParticleHandle.kindFor(this));
  isDestroyed = false;

  constructor(
    readonly registry: Registry,
    readonly id: number,
    public settings: SystemSettings,
    readonly drivers: Drivers,
  ) {
    this.store = new ParticleStore(new Fluid(), drivers);
  }

  get count(): number {
    return this.store.fluid.particles.liveCount;
  }

  get diameter(): number {
    return 2 * this.settings.radius;
  }

  get particleMass(): number {
    const spacing = PARTICLE_STRIDE * this.diameter;
    return this.settings.density * spacing * spacing;
  }

  particle(slot: number): ParticleHandle {
    return this.handles.get(slot);
  }

  /** Makes room for more particles and rows of bonds, or throws before anything has changed. */
  private reserve(action: string, count: number, bondRows: number): void {
    const { particles, bonds } = this.store.fluid;
    const slotCount = particles.slotCountAfter(count);
    if (slotCount > MAX_SLOTS)
      throw new ScreeError("limit-exceeded", `${action}: that makes ${slotCount} particles. Keep to ${MAX_SLOTS}.`);
    this.store.driver.reserve(slotCount, bonds.slotCountAfter(bondRows));
    particles.reserve(slotCount);
  }

  /** Like `reserve`, but the oldest particles go if there would be more than `maxCount`. */
  makeRoom(action: string, count: number, bondRows: number): void {
    const { maxCount } = this.settings;
    if (count > maxCount) {
      const message = `${action}: that is ${count} particles, and the system's maxCount is ${maxCount}. Raise it.`;
      throw new ScreeError("limit-exceeded", message);
    }
    this.reserve(action, Math.min(count, maxCount - this.count), bondRows);
    this.trim(maxCount - count);
  }

  /** Destroys the oldest particles until at most `count` are left. */
  trim(count: number): void {
    while (this.count > count) this.destroyAll([this.store.ids.oldestSlot()]);
  }

  /** Ends a step: destroys the particles whose time is up. */
  expire(): void {
    this.store.hasAged = false;
    const expired = this.store.takeExpired();
    if (expired) this.destroyAll(expired);
  }

  applyImpulse(slot: number, { x, y }: Vec2): void {
    const { store, particleMass } = this;
    if (store.get(slot, ParticleField.Flags) & WALL) return;
    store.add(slot, ParticleField.VelocityX, x / particleMass, y / particleMass);
  }

  /** The caller has their events heard. */
  destroyAll(slots: readonly number[], step = this.registry.model.stepCount): void {
    const { store, handles, handlers } = this;
    for (const slot of slots) {
      if (handlers.needHandles) handles.get(slot);
      const handle = handles.retire(slot);
      if (handle) handlers.noteDestroyed(handle, step);
      this.groups.release(slot);
      store.destroy(slot);
    }
  }
}
