import { ParticleField, ParticleInfo } from "../../model/particles/fluid.ts";
import { vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies } from "../input/proxies.ts";
import { frozenVec2, type Vec2 } from "../input/vec2.ts";
import type { Cell, HandleKind } from "../stores/handles.ts";
import type { Registry } from "../world/registry.ts";
import type { Behavior, Particle, ParticleGroup } from "./api.ts";
import { behaviorsOf, particleChecks } from "./options.ts";
import { colorOf, type ParticleStore } from "./store.ts";

/** What a particle's handle needs of its system. */
interface ParticleOwner {
  readonly registry: Registry;
  readonly store: ParticleStore;
  readonly groups: { readonly live: ReadonlyMap<number, { readonly handle: ParticleGroup }> };
  readonly isDestroyed: boolean;
  applyImpulse(slot: number, impulse: Vec2): void;
  destroyAll(slots: readonly number[]): void;
}

type Remains = Pick<Particle, "group" | "lifetime" | "userData"> & { readonly row: Float64Array };

export class ParticleHandle implements Particle {
  readonly id: number;
  readonly index: number;
  readonly #owner: ParticleOwner;
  readonly #cell: Cell<Remains>;

  static kindFor(owner: ParticleOwner): HandleKind<ParticleHandle, Remains> {
    return {
      create: (cell) => new ParticleHandle(owner, cell),
      cellOf: (handle) => handle.#cell,
      remainsOf(handle) {
        const { group, lifetime, userData } = handle;
        return { group, lifetime, userData, row: handle.#row().slice() };
      },
    };
  }

  private constructor(owner: ParticleOwner, cell: Cell<Remains>) {
    this.#owner = owner;
    this.#cell = cell;
    this.index = cell.slot;
    this.id = owner.store.get(cell.slot, ParticleField.Id);
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return this.#cell.remains !== undefined || this.#owner.isDestroyed;
  }

  get group(): ParticleGroup | undefined {
    const { remains } = this.#cell;
    return remains ? remains.group : this.#owner.groups.live.get(this.#row()[ParticleField.Group] - 1)?.handle;
  }

  get position(): Vec2 {
    return frozenVec2(this.#row()[ParticleField.X], this.#row()[ParticleField.Y]);
  }

  set position(value: Vec2) {
    this.#store("position").setVector(this.index, ParticleField.X, vector(value, "particle.position"));
  }

  get velocity(): Vec2 {
    return frozenVec2(this.#row()[ParticleField.VelocityX], this.#row()[ParticleField.VelocityY]);
  }

  set velocity(value: Vec2) {
    this.#store("velocity").setVector(this.index, ParticleField.VelocityX, vector(value, "particle.velocity"));
  }

  get behaviors(): readonly Behavior[] {
    return behaviorsOf(this.#row()[ParticleField.Flags]);
  }

  set behaviors(value: readonly Behavior[]) {
    this.#store("behaviors").setBehaviors(this.index, particleChecks.behaviors(value, "particle.behaviors"));
  }

  get color(): number {
    return colorOf(this.#row(), 0);
  }

  set color(value: number) {
    this.#store("color").setColor(this.index, particleChecks.color(value, "particle.color"));
  }

  get lifetime(): number {
    const { info, time } = this.#owner.store;
    return (
      this.#cell.remains?.lifetime ?? Math.max(0, info[this.index * ParticleInfo.Stride + ParticleInfo.DiesAt] - time)
    );
  }

  set lifetime(value: number) {
    this.#store("lifetime").setLifetime(this.index, particleChecks.lifetime(value, "particle.lifetime"));
  }

  get userData(): unknown {
    return this.#cell.remains ? this.#cell.remains.userData : this.#owner.store.userData.get(this.index);
  }

  set userData(value: unknown) {
    this.#store("userData").userData.set(this.index, value);
  }

  applyForce(force: Vec2): void {
    const store = this.#store("applyForce");
    const { x, y } = vector(force, "applyForce: force");
    store.applyForce(this.index, x, y);
  }

  applyLinearImpulse(impulse: Vec2): void {
    this.#store("applyLinearImpulse");
    this.#owner.applyImpulse(this.index, vector(impulse, "applyLinearImpulse: impulse"));
  }

  destroy(): void {
    if (this.destroyed) return;
    this.#store("destroy");
    this.#owner.destroyAll([this.index]);
    this.#owner.registry.handlers.flush();
  }

  #row(): Float64Array {
    const start = this.index * ParticleField.Stride;
    return (
      this.#cell.remains?.row ?? this.#owner.store.fluid.particles.rows.subarray(start, start + ParticleField.Stride)
    );
  }

  /** The store to write to, if the particle may be written. */
  #store(member: string): ParticleStore {
    if (this.destroyed) {
      const message = `particle.${member}: particle ${this.id} is destroyed. Check particle.destroyed first.`;
      throw new ScreeError("destroyed", message);
    }
    this.#owner.registry.assertOpen(`particle.${member}`);
    return this.#owner.store;
  }
}
