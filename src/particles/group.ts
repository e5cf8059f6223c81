import { scale } from "../../model/math/vec2.ts";
import { invalid, text, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies, unwrap } from "../input/proxies.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Registry } from "../world/registry.ts";
import type { Particle, ParticleGroup } from "./api.ts";
import type { ParticleStore } from "./store.ts";

export interface GroupMotion {
  readonly center: Vec2;
  readonly velocity: Vec2;
  readonly angularVelocity: number;
}

/** All that the host knows of a group. */
export interface GroupRecord {
  readonly id: number;
  readonly slot: number;
  readonly solid: boolean;
  readonly rigid: boolean;
  count: number;
  label: string;
  userData: unknown;
  readonly handle: ParticleGroup;
  /** Its last motion, while it is destroyed. */
  remains?: GroupMotion;
}

/** What a group needs of its system. */
export interface GroupOwner {
  readonly registry: Registry;
  readonly store: ParticleStore;
  readonly isDestroyed: boolean;
  readonly particleMass: number;
  readonly groups: {
    membersOf(group: GroupRecord): number[];
    motionOf(slots: readonly number[]): GroupMotion;
    join(group: GroupRecord, other: GroupRecord): void;
    split(group: GroupRecord): GroupRecord[];
  };
  particle(slot: number): Particle;
  applyImpulse(slot: number, impulse: Vec2): void;
  destroyAll(slots: readonly number[]): void;
}

export class GroupHandle implements ParticleGroup {
  readonly id: number;
  readonly solid: boolean;
  readonly rigid: boolean;
  readonly #owner: GroupOwner;
  readonly #record: GroupRecord;
  /** Its motion as of a revision of the fluid. */
  #motion: GroupMotion | undefined;
  #revision = -1;

  constructor(owner: GroupOwner, record: GroupRecord) {
    this.#owner = owner;
    this.#record = record;
    this.id = record.id;
    this.solid = record.solid;
    this.rigid = record.rigid;
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return this.#record.remains !== undefined || this.#owner.isDestroyed;
  }

  get count(): number {
    return this.#record.count;
  }

  get particles(): readonly Particle[] {
    return Object.freeze(this.destroyed ? [] : this.#members().map((slot) => this.#owner.particle(slot)));
  }

  get mass(): number {
    return this.count * this.#owner.particleMass;
  }

  get center(): Vec2 {
    return this.#currentMotion().center;
  }

  get velocity(): Vec2 {
    return this.#currentMotion().velocity;
  }

  get angularVelocity(): number {
    return this.#currentMotion().angularVelocity;
  }

  get label(): string {
    return this.#record.label;
  }

  set label(value: string) {
    this.#assertOpen("label");
    this.#record.label = text(value, "group.label");
  }

  get userData(): unknown {
    return this.#record.userData;
  }

  set userData(value: unknown) {
    this.#assertOpen("userData");
    this.#record.userData = value;
  }

  applyForce(force: Vec2): void {
    this.#assertOpen("applyForce");
    const { x, y } = scale(vector(force, "applyForce: force"), 1 / this.count);
    for (const slot of this.#members()) this.#owner.store.applyForce(slot, x, y);
  }

  applyLinearImpulse(impulse: Vec2): void {
    this.#assertOpen("applyLinearImpulse");
    const share = scale(vector(impulse, "applyLinearImpulse: impulse"), 1 / this.count);
    for (const slot of this.#members()) this.#owner.applyImpulse(slot, share);
  }

  join(group: ParticleGroup): void {
    const other = unwrap(group);
    this.#assertOpen("join");
    if (!(other instanceof GroupHandle) || other.#owner !== this.#owner || other === this)
      throw invalid("join: other", other, "another group of this system");
    other.#assertOpen("join");
    this.#owner.groups.join(this.#record, other.#record);
  }

  split(): ParticleGroup[] {
    this.#assertOpen("split");
    return this.#owner.groups.split(this.#record).map(({ handle }) => handle);
  }

  destroy(): void {
    if (this.destroyed) return;
    this.#assertOpen("destroy");
    const members = this.#members();
    const remains = this.#currentMotion();
    this.#owner.destroyAll(members);
    Object.assign(this.#record, { count: members.length, remains });
    this.#owner.registry.handlers.flush();
  }

  #members(): number[] {
    return this.#owner.groups.membersOf(this.#record);
  }

  #currentMotion(): GroupMotion {
    if (this.#record.remains) return this.#record.remains;
    const { revision } = this.#owner.store.fluid;
    if (revision !== this.#revision) this.#motion = this.#owner.groups.motionOf(this.#members());
    this.#revision = revision;
    return this.#motion!;
  }

  #assertOpen(member: string): void {
    if (this.destroyed)
      throw new ScreeError("destroyed", `group.${member}: group ${this.id} is destroyed. Check group.destroyed first.`);
    this.#owner.registry.assertOpen(`group.${member}`);
  }
}
