import { canTie, linksAmong, measureDepths, tie } from "../../cpu-reference/particles/lattice.ts";
import { rotationOf } from "../../model/math/trig.ts";
import { add, cross, dot, rotate, scale, subtract } from "../../model/math/vec2.ts";
import {
  BONDING,
  PARTICLE_STRIDE,
  PUT_DEPTH,
  RIGID,
  RIGID_MASS_SCALE,
  SOLID,
  WALL,
} from "../../model/particles/constants.ts";
import { ParticleField, ParticleInfo } from "../../model/particles/fluid.ts";
import { Table } from "../../model/table.ts";
import { invalid } from "../input/checks.ts";
import { frozen, type Vec2, ZERO } from "../input/vec2.ts";
import { fill } from "./fill.ts";
import { GroupHandle, type GroupMotion, type GroupOwner, type GroupRecord } from "./group.ts";
import { groupOptions } from "./options.ts";
import { piecesOf } from "./pieces.ts";

interface Owner extends GroupOwner {
  readonly diameter: number;
  makeRoom(action: string, count: number, bondRows: number): void;
}

/** The groups of a system. A particle names its group, and a group keeps no list of its particles. */
export class Groups {
  /** By slot, in creation order. */
  readonly live = new Map<number, GroupRecord>();
  readonly slots = new Table(0);
  nextId = 1;
  rigidCount = 0;
  /** The rigid groups that have gained or lost particles since the last step. */
  readonly stale = new Set<GroupRecord>();

  constructor(private readonly owner: Owner) {}

  create(settings: unknown): GroupRecord {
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
    const group = this.addNew({ count, solid, rigid, label, userData });
    const rotation = rotationOf(angle);
    const slots: number[] = [];
    for (const list of [filled, points]) {
      for (let i = 0; i < list.length; i += 2) {
        const { x, y } = add(position, rotate(rotation, { x: list[i], y: list[i + 1] }));
        slots.push(store.create(x, y, given));
      }
    }
    this.enrol(group, slots);
    this.survey(group, slots, (behaviors & BONDING) !== 0);
    if (angularVelocity !== 0 && !(behaviors & WALL)) {
      const { center } = this.motionOf(slots);
      for (const slot of slots) {
        const arm = subtract(store.vector(slot, ParticleField.X), center);
        store.add(slot, ParticleField.VelocityX, -angularVelocity * arm.y, angularVelocity * arm.x);
      }
    }
    return group;
  }

  recordOf(values: Omit<GroupRecord, "handle">): GroupRecord {
    const record = { ...values } as GroupRecord;
    return Object.assign(record, { handle: new GroupHandle(this.owner, record) });
  }

  add(record: GroupRecord): GroupRecord {
    this.live.set(record.slot, record);
    this.rigidCount += Number(record.rigid);
    if (record.rigid) this.stale.add(record);
    return record;
  }

  /** Makes destroyed ones of the groups that a load will take away. */
  retireAll(isDoomed: (group: GroupRecord) => boolean): void {
    const { store } = this.owner;
    const members = new Map([...this.live.values()].filter(isDoomed).map((group) => [group.slot + 1, [] as number[]]));
    if (members.size === 0) return;
    for (const slot of store.find(() => true)) members.get(store.get(slot, ParticleField.Group))?.push(slot);
    for (const [group, slots] of members) this.live.get(group - 1)!.remains = this.motionOf(slots);
  }

  /** For those of a snapshot or a checkpoint to be added. */
  forget(): void {
    this.live.clear();
    this.stale.clear();
    this.rigidCount = 0;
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

  /** The ties and the depths are left to the next step, which knows where the particles are. */
  join(group: GroupRecord, other: GroupRecord): void {
    const { store } = this.owner;
    const [members, newcomers] = [this.membersOf(group), this.membersOf(other)];
    const slots = [...members, ...newcomers];
    if (group.solid || slots.some((slot) => store.get(slot, ParticleField.Flags) & BONDING)) {
      // Those of an earlier join keep their sides.
      slots.forEach((slot, i) =>
        store.setJoinedFrom(
          slot,
          store.getInfo(slot, ParticleInfo.JoinedFrom) || (i < members.length ? group : other).id,
        ),
      );
    }
    group.count = slots.length;
    this.remove(other, newcomers);
    this.enrol(group, slots);
  }

  split(record: GroupRecord): GroupRecord[] {
    const [largest, ...others] = piecesOf(this.owner.store, this.membersOf(record), this.owner.diameter);
    if (others.length === 0) return [];
    const settle = (piece: GroupRecord, slots: readonly number[]): void => {
      piece.count = slots.length;
      this.enrol(piece, slots);
      this.survey(piece, slots, false);
    };
    settle(record, largest);
    return others.map((slots) => {
      const group = this.addNew(record);
      settle(group, slots);
      return group;
    });
  }

  /** To be called before a particle is destroyed. */
  release(slot: number): void {
    const group = this.live.get(this.owner.store.get(slot, ParticleField.Group) - 1);
    if (!group) return;
    if (group.rigid) this.stale.add(group);
    if (group.count === 1) this.remove(group, [slot]);
    else group.count--;
  }

  /** Its getters keep the values that `members` give. */
  remove(record: GroupRecord, members: readonly number[]): void {
    record.remains = this.motionOf(members);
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
      const record = this.live.get(store.get(slot, ParticleField.Group) - 1)!;
      if (!this.stale.has(record)) continue;
      if (!leaders.has(record)) leaders.set(record, slot);
      store.set(slot, ParticleField.Leader, leaders.get(record)!);
      store.set(slot, ParticleField.EffectiveMass, Math.max(1, RIGID_MASS_SCALE * Math.sqrt(record.count)));
    }
    this.stale.clear();
  }

  private addNew(values: Omit<GroupRecord, "id" | "slot" | "handle">): GroupRecord {
    return this.add(this.recordOf({ ...values, id: this.nextId++, slot: this.slots.allocate() }));
  }

  /** Makes particles the group's, with no depths. */
  private enrol(record: GroupRecord, slots: readonly number[]): void {
    const { store } = this.owner;
    const kind = (record.rigid ? RIGID : 0) | (record.solid ? SOLID : 0);
    for (const slot of slots) {
      store.set(slot, ParticleField.Flags, (store.get(slot, ParticleField.Flags) & ~(RIGID | SOLID)) | kind);
      store.set(slot, ParticleField.Group, record.slot + 1);
      store.set(slot, ParticleField.Depth, 0);
      store.edit(slot, PUT_DEPTH);
    }
    if (record.rigid) this.stale.add(record);
  }

  /** For particles just enrolled: measures their depths, and may tie them, where the host has them. Only new ones are surely there. */
  private survey(record: GroupRecord, slots: readonly number[], tiesThem: boolean): void {
    const { store, diameter } = this.owner;
    const { fluid } = store;
    if (!tiesThem && !record.solid) return;
    const links = linksAmong(fluid, slots, diameter);
    if (record.solid) measureDepths(fluid, slots, links);
    if (!tiesThem) return;
    for (const link of links) if (canTie(fluid, link)) tie(fluid, link);
    for (const slot of slots) store.bondsEdited(slot);
  }
}
