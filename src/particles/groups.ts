import { rotationOf } from "../../model/math/trig.ts";
import { add, cross, dot, rotate, scale, subtract } from "../../model/math/vec2.ts";
import { PARTICLE_STRIDE, RIGID, RIGID_MASS_SCALE, SOLID, WALL } from "../../model/particles/constants.ts";
import { ParticleField } from "../../model/particles/fluid.ts";
import { Table } from "../../model/table.ts";
import { invalid } from "../input/checks.ts";
import { frozen, type Vec2, ZERO } from "../input/vec2.ts";
import { fill } from "./fill.ts";
import { GroupHandle, type GroupRecord } from "./group.ts";
import { BONDING, linksAmong, measureDepths, realign, tie } from "./lattice.ts";
import { groupOptions } from "./options.ts";
import type { Population } from "./population.ts";
import { piecesOf } from "./regroup.ts";

export interface GroupMotion {
  readonly center: Vec2;
  readonly velocity: Vec2;
  readonly angularVelocity: number;
}

/** The groups of a system. A particle names its group, and a group keeps no list of its particles. */
export class Groups {
  /** By slot, in creation order. */
  readonly live = new Map<number, GroupHandle>();
  readonly slots = new Table(0);
  nextId = 1;
  rigidCount = 0;
  /** The rigid groups that have gained or lost particles since the last step. */
  readonly stale = new Set<GroupRecord>();

  constructor(private readonly owner: Population) {}

  create(settings: unknown): GroupHandle {
    const { owner } = this;
    const { store } = owner;
    const name = "createGroup: options";
    const given = groupOptions(settings, name);
    const { shape, points = [], position = ZERO, angle = 0, angularVelocity = 0, behaviors = 0 } = given;
    if (!shape && points.length === 0) throw invalid(`${name}.shape`, shape, "a shape, or one or more points");
    const filled = shape ? fill(shape, PARTICLE_STRIDE * owner.diameter) : [];
    const count = (filled.length + points.length) / 2;
    owner.makeRoom("createGroup", count, behaviors & BONDING ? count : 0);

    const { solid = false, rigid = false, label = "", userData } = given;
    const group = this.add({ id: this.nextId++, slot: this.slots.allocate(), count, solid, rigid, label, userData });
    const rotation = rotationOf(angle);
    const slots: number[] = [];
    for (const list of [filled, points]) {
      for (let i = 0; i < list.length; i += 2) {
        const { x, y } = add(position, rotate(rotation, { x: list[i], y: list[i + 1] }));
        slots.push(store.create(x, y, given));
      }
    }
    this.enrol(group.record, slots, () => true);
    if (angularVelocity !== 0 && !(behaviors & WALL)) {
      const { center } = this.motionOf(slots);
      for (const slot of slots) {
        const arm = subtract(store.vector(slot, ParticleField.X), center);
        store.add(slot, ParticleField.VelocityX, -angularVelocity * arm.y, angularVelocity * arm.x);
      }
    }
    return group;
  }

  add(record: GroupRecord, handle = new GroupHandle(this.owner, record)): GroupHandle {
    this.live.set(record.slot, handle);
    this.rigidCount += Number(record.rigid);
    if (record.rigid) this.stale.add(record);
    return handle;
  }

  /** Forgets its groups, for those of a snapshot to be added. */
  clear(slotCount: number, freeSlots: ArrayLike<number>, newestId: number): void {
    this.live.clear();
    this.stale.clear();
    this.slots.load(new Float64Array(0), slotCount, freeSlots);
    this.rigidCount = 0;
    this.nextId = Math.max(this.nextId, newestId + 1);
  }

  membersOf({ slot: group }: GroupRecord): number[] {
    const { store } = this.owner;
    return store.find((slot) => store.get(slot, ParticleField.Group) === group + 1);
  }

  /** Of particles of equal mass. */
  motionOf(slots: readonly number[]): GroupMotion {
    const { store } = this.owner;
    const meanOf = (field: ParticleField): Vec2 =>
      frozen(
        scale(
          slots.reduce((sum, slot) => add(sum, store.vector(slot, field)), ZERO),
          1 / slots.length,
        ),
      );
    const center = meanOf(ParticleField.X);
    let moment = 0;
    let inertia = 0;
    for (const slot of slots) {
      const arm = subtract(store.vector(slot, ParticleField.X), center);
      moment += cross(arm, store.vector(slot, ParticleField.VelocityX));
      inertia += dot(arm, arm);
    }
    return { center, velocity: meanOf(ParticleField.VelocityX), angularVelocity: inertia > 0 ? moment / inertia : 0 };
  }

  join(group: GroupHandle, other: GroupHandle): void {
    const { store } = this.owner;
    const newcomers = new Set(this.membersOf(other.record));
    const slots = [...this.membersOf(group.record), ...newcomers];
    const needsBonds = slots.some((slot) => store.get(slot, ParticleField.Flags) & BONDING);
    this.owner.reserve("join", 0, needsBonds ? slots.length : 0);
    group.record.count = slots.length;
    this.remove(other, [...newcomers]);
    for (const slot of slots) realign(store, slot);
    this.enrol(group.record, slots, (a, b) => newcomers.has(a) !== newcomers.has(b));
  }

  split({ record }: GroupHandle): GroupHandle[] {
    const [largest, ...others] = piecesOf(this.owner, this.membersOf(record));
    if (others.length === 0) return [];
    record.count = largest.length;
    this.enrol(record, largest, () => false);
    return others.map((slots) => {
      const group = this.add({ ...record, id: this.nextId++, slot: this.slots.allocate(), count: slots.length });
      this.enrol(group.record, slots, () => false);
      return group;
    });
  }

  /** To be called before a particle is destroyed. */
  release(slot: number): void {
    const group = this.live.get(this.owner.store.get(slot, ParticleField.Group) - 1);
    if (!group) return;
    if (group.record.rigid) this.stale.add(group.record);
    if (group.record.count === 1) this.remove(group, [slot]);
    else group.record.count--;
  }

  /** Its getters keep the values that `members` give. */
  remove(group: GroupHandle, members: readonly number[]): void {
    const { record } = group;
    group.retire(this.motionOf(members));
    this.live.delete(record.slot);
    this.slots.release(record.slot);
    this.stale.delete(record);
    this.rigidCount -= Number(record.rigid);
  }

  /** Before a step: gives the particles of each rigid group that has changed their leader and their effective mass. */
  refresh(): void {
    if (this.stale.size === 0) return;
    const { store } = this.owner;
    const leaders = new Map<GroupRecord, number>();
    for (const slot of store.find((candidate) => (store.get(candidate, ParticleField.Flags) & RIGID) !== 0)) {
      const { record } = this.live.get(store.get(slot, ParticleField.Group) - 1)!;
      if (!this.stale.has(record)) continue;
      if (!leaders.has(record)) leaders.set(record, slot);
      store.set(slot, ParticleField.Leader, leaders.get(record)!);
      store.set(slot, ParticleField.EffectiveMass, Math.max(1, RIGID_MASS_SCALE * Math.sqrt(record.count)));
    }
    this.stale.clear();
  }

  /** Makes particles the group's, and ties those pairs that `mayTie`. */
  private enrol(record: GroupRecord, slots: readonly number[], mayTie: (a: number, b: number) => boolean): void {
    const { store, diameter } = this.owner;
    let all = 0;
    for (const slot of slots) {
      const flags =
        (store.get(slot, ParticleField.Flags) & ~(RIGID | SOLID)) |
        (record.rigid ? RIGID : 0) |
        (record.solid ? SOLID : 0);
      store.set(slot, ParticleField.Flags, flags);
      store.set(slot, ParticleField.Group, record.slot + 1);
      store.set(slot, ParticleField.Depth, 0);
      all |= flags;
    }
    if (record.rigid) this.stale.add(record);
    if (!(all & BONDING) && !record.solid) return;
    const links = linksAmong(store, slots, diameter);
    for (const link of links) if (mayTie(link.a, link.b)) tie(store, link);
    if (record.solid) measureDepths(store, slots, links);
  }
}
