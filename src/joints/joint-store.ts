import { EDIT_MOTOR, EDIT_RESTART, EDIT_WAKE, SUSPENDED } from "../../model/constants.ts";
import { measureAngle } from "../../model/joint-angle.ts";
import { JointField } from "../../model/joint-columns.ts";
import { subtract } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import type { Body } from "../api/bodies.ts";
import type { Joint, JointType } from "../api/joints.ts";
import type { Handlers } from "../events/handlers.ts";
import type { Tombstones } from "../events/tombstones.ts";
import { invalid } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { unwrap } from "../input/proxies.ts";
import { frozen, frozenVec2, type Vec2 } from "../input/vec2.ts";
import type { BodyStore } from "../stores/body-store.ts";
import type { EditListener } from "../stores/edit-listener.ts";
import type { WorldGuard } from "../stores/world-guard.ts";
import { handleOf, JointHandle } from "./joint.ts";
import type { Values } from "./kinds.ts";
import { writeRow } from "./write-row.ts";

const WORLD_POINTS = ["target", "groundAnchorA", "groundAnchorB"] as const;

/** What joints need of their world. */
interface JointWorld extends WorldGuard {
  readonly model: Model;
  readonly backend: EditListener;
  readonly bodies: BodyStore;
  readonly joints: JointStore;
  readonly handlers: Handlers;
  readonly tombstones: Tombstones;
}

/** All that the host knows of a joint. */
export class JointRecord {
  readonly handle: Joint;
  /** The gears that it is a side of. */
  gears: JointRecord[] = [];
  /** Its row as it was when it was destroyed. */
  remains: Float64Array | undefined;
  /** The tick before which it last started afresh. A break in an earlier step is undone. */
  restartedAt = 0;
  /** A speed that is in its row and not yet in its values, which are made anew only if they are read. */
  motorSpeed: number | undefined;

  constructor(
    readonly world: JointWorld,
    readonly id: number,
    readonly slot: number,
    readonly type: JointType,
    readonly bodyA: Body,
    readonly bodyB: Body,
    /** A gear's two joints. */
    readonly sides: readonly JointRecord[],
    private own: Values,
  ) {
    this.handle = handleOf(this);
  }

  get values(): Values {
    const { own, motorSpeed: speed } = this;
    if (speed !== undefined) this.values = { ...own, motor: Object.freeze({ ...own.motor!, speed }) };
    return this.own;
  }

  set values(values: Values) {
    this.own = values;
    this.motorSpeed = undefined;
  }

  /** Every body that it acts on. */
  get bodies(): Body[] {
    return [this.bodyA, this.bodyB, ...this.sides.map(({ bodyA }) => bodyA)];
  }

  /** Keeps its last values, since its slot is about to be freed. */
  retire(): void {
    const { slot } = this;
    const { model } = this.world;
    this.remains = model.joints.rows.slice(slot * JointField.Stride, (slot + 1) * JointField.Stride);
    this.remains[JointField.Angle] = measureAngle(model, slot);
  }

  field(field: JointField): number {
    return this.remains?.[field] ?? this.world.model.joints.rows[this.slot * JointField.Stride + field];
  }
}

/** A joint as a checkpoint or a snapshot holds it. Its bodies are slots, and its sides ids. */
export interface SavedJoint extends Pick<JointRecord, "id" | "slot" | "type" | "values"> {
  readonly bodyA: number;
  readonly bodyB: number;
  readonly sides: readonly number[];
  /** These two are changed in place, so its values may have others by now. */
  readonly label: string;
  userData: unknown;
  /** For a snapshot: the world's joint that may be the same. */
  record: JointRecord | undefined;
  /** Whether it had broken on a device, and the host had yet to hear of that. */
  readonly isBroken?: boolean;
}

const canBreak = ({ breakForce, breakTorque }: Values): boolean => Math.min(breakForce, breakTorque) < Infinity;

/** A joint's values, once the point `offset` has become the origin. */
export function shiftValues(values: Values, offset: Vec2): Values {
  const shifted = { ...values };
  for (const key of WORLD_POINTS) {
    const point = values[key];
    if (typeof point === "object") shifted[key] = frozen(subtract(point, offset));
  }
  return shifted;
}

/** The joints of a world. Its callers have checked their input. */
export class JointStore {
  /** By id, and so in creation order. */
  readonly live = new Map<number, JointRecord>();
  nextId = 1;
  /** By the slot of each of its two bodies. */
  private readonly byBody = new Map<number, Set<JointRecord>>();
  private broken: JointRecord[] = [];

  constructor(private readonly world: JointWorld) {}

  /** The record of a joint that a caller gave. */
  recordOf(value: unknown, name: string): JointRecord {
    if (value instanceof JointHandle && value.destroyed)
      throw new ScreeError("destroyed", `${name} is destroyed. Give a live joint.`);
    const record = value instanceof JointHandle ? this.live.get(value.id) : undefined;
    if (record?.handle === unwrap(value) && record) return record;
    throw invalid(name, value, "a joint of this world");
  }

  ofBody(slot: number): JointRecord[] {
    return [...(this.byBody.get(slot) ?? [])];
  }

  create(type: JointType, bodyA: Body, bodyB: Body, sides: JointRecord[], values: Values): JointRecord {
    const slot = this.world.model.joints.allocate();
    const record = new JointRecord(this.world, this.nextId++, slot, type, bodyA, bodyB, sides, values);
    this.attach(record);
    this.noteFilter(record);
    this.wake(record);
    return record;
  }

  list(): SavedJoint[] {
    return Array.from(this.live.values(), (record) => {
      const { id, slot, type, values, bodyA, bodyB } = record;
      const [{ label, userData }, sides] = [values, record.sides.map((side) => side.id)];
      return { id, slot, type, values, bodyA: bodyA.index, bodyB: bodyB.index, sides, label, userData, record };
    });
  }

  /** Retires the joints that a list lacks. In a restore a joint lives on only if its bodies and sides do, with its user data. */
  unload(saved: readonly SavedJoint[], isRewind: boolean): void {
    const kept = new Set<JointRecord>();
    for (const joint of saved) {
      const { record } = joint;
      if (!record) continue;
      if (
        isRewind ||
        (!record.bodyA.destroyed && !record.bodyB.destroyed && record.sides.every((side) => kept.has(side)))
      )
        kept.add(record);
      else joint.record = undefined;
      if (!isRewind && joint.record) joint.userData = record.values.userData;
    }
    for (const record of this.live.values()) if (!kept.has(record)) record.retire();
  }

  /** Makes those of a list its joints, once the bodies are loaded. A row with no type has only its colour and its state. */
  load(rows: Float64Array, saved: readonly SavedJoint[], bodyOf: (slot: number) => Body): void {
    const { world, live } = this;
    const { joints, jointGraph } = world.model;
    if (saved.length + live.size === 0) return;
    live.clear();
    this.byBody.clear();
    jointGraph.clear();
    world.model.breakableCount = 0;
    joints.rows.fill(0).set(rows);
    for (const { id, slot, type, bodyA, bodyB, sides, values, label, userData, record: own, isBroken } of saved) {
      const row = slot * JointField.Stride;
      const isWritten = rows[row + JointField.Type] !== 0;
      const record =
        own ??
        new JointRecord(
          world,
          id,
          slot,
          type,
          bodyOf(bodyA),
          bodyOf(bodyB),
          sides.map((side) => live.get(side)!),
          values,
        );
      // A destroyed joint keeps its values to itself.
      record.values = Object.assign(own ? values : { ...values }, { label, userData });
      record.remains = undefined;
      record.gears = [];
      this.attach(record, rows[row + JointField.Color], isWritten);
      if (!isWritten)
        joints.rows.set(rows.subarray(row + JointField.Angle, row + JointField.Stride), row + JointField.Angle);
      if (isBroken) this.broken.push(record);
    }
  }

  /** Destroys those that `load` found broken. A gear is newer than its joints, and goes first. */
  destroyBroken(): void {
    for (const record of this.broken.splice(0).reverse()) this.destroy(record, true);
  }

  /** Replaces some of its values. Unless it `setsSpeed`, its motor keeps the speed that it has on a device. */
  change(record: JointRecord, changes: Partial<Values>, setsSpeed = false): void {
    this.replaceValues(record, { ...record.values, ...changes });
    this.write(record, setsSpeed ? EDIT_MOTOR : 0);
    this.wake(record);
  }

  /** Gives it other values and an angle, with no impulses and no break. It wakes nothing. */
  restart(record: JointRecord, values: Values, angle: number): void {
    const { joints, tick } = this.world.model;
    const row = record.slot * JointField.Stride;
    this.replaceValues(record, values);
    record.restartedAt = tick;
    joints.rows.fill(0, row + JointField.Angle, row + JointField.Stride)[row + JointField.Angle] = angle;
    this.write(record, EDIT_MOTOR | EDIT_RESTART);
  }

  /** Its gears go with it. The caller has their events heard. One that has broken let go then, and wakes nothing now. */
  destroy(record: JointRecord, hasBroken = false): void {
    const { model, backend, handlers, tombstones } = this.world;
    const { slot } = record;
    for (const gear of record.gears) {
      this.destroy(gear, hasBroken);
      handlers.post("destroy", { step: model.stepCount, joint: gear.handle });
    }
    if (!hasBroken) this.wake(record);
    for (const side of record.sides) side.gears = side.gears.filter((gear) => gear !== record);
    for (const { index } of [record.bodyA, record.bodyB]) {
      if (this.byBody.get(index)?.delete(record) && this.byBody.get(index)!.size === 0) this.byBody.delete(index);
    }
    this.noteFilter(record);
    this.count(record, -1);
    this.live.delete(record.id);
    tombstones.keepJoint(record.handle);
    record.retire();
    model.jointGraph.remove(slot);
    model.joints.release(slot);
    backend.jointEdited(slot, 0);
  }

  /** Destroys the joints of a body that is about to be destroyed. */
  destroyOfBody(body: Body): void {
    const { handlers, model } = this.world;
    for (const record of this.ofBody(body.index)) {
      if (record.remains) continue;
      this.destroy(record);
      handlers.post("destroy", { step: model.stepCount, body, joint: record.handle }, body);
    }
  }

  /** Runs a change of a body's type, or of whether it is enabled, and has its joints follow. */
  around(slot: number, change: () => void): void {
    const { jointGraph } = this.world.model;
    const records = new Set(this.ofBody(slot).flatMap((record) => [record, ...record.gears]));
    for (const record of records) jointGraph.remove(record.slot);
    change();
    for (const record of records) {
      jointGraph.add(record.slot);
      this.write(record);
      this.wake(record);
    }
  }

  /** Keeps a body's anchors on its material as that is stretched. */
  scaleAnchors(slot: number, factors: Vec2): void {
    const scaled = ({ x, y }: Vec2): Vec2 => frozenVec2(factors.x * x, factors.y * y);
    for (const record of this.ofBody(slot)) {
      const { localAnchorA, localAnchorB } = record.values;
      if (record.bodyA.index === slot) this.change(record, { localAnchorA: scaled(localAnchorA) });
      if (record.bodyB.index === slot) this.change(record, { localAnchorB: scaled(localAnchorB) });
    }
  }

  /** The points that joints hold on to in the world, and not on a body. */
  worldPoints(): Vec2[] {
    const values = [...this.live.values()].flatMap((record) => WORLD_POINTS.map((key) => record.values[key]));
    return values.filter((value) => typeof value === "object");
  }

  shift(offset: Vec2): void {
    for (const record of this.live.values()) {
      if (record.type !== "mouse" && record.type !== "pulley") continue;
      record.values = shiftValues(record.values, offset);
      this.write(record);
    }
  }

  /** Makes a record, whose slot is taken, a live joint. Its row is clear, unless it `isWritten` from the same values. */
  private attach(record: JointRecord, color?: number, isWritten = false): void {
    const { joints, jointGraph } = this.world.model;
    const { bodyA, bodyB, sides } = record;
    const row = record.slot * JointField.Stride;
    joints.rows.set([record.id, bodyA.index, bodyB.index, ...sides.map(({ slot }) => slot)], row + JointField.Id);
    this.live.set(record.id, record);
    for (const { index } of [bodyA, bodyB])
      if (!this.byBody.get(index)?.add(record)) this.byBody.set(index, new Set([record]));
    for (const side of sides) side.gears.push(record);
    this.count(record, 1);
    this.write(record, EDIT_MOTOR, isWritten);
    jointGraph.add(record.slot, color);
  }

  private write(record: JointRecord, parts = 0, isWritten = false): void {
    const { model, backend } = this.world;
    const isSuspended = record.bodies.some(({ enabled }) => !enabled);
    const flags = record.slot * JointField.Stride + JointField.Flags;
    model.joints.rows[flags] = (model.joints.rows[flags] & ~SUSPENDED) | (isSuspended ? SUSPENDED : 0);
    if (!isWritten) writeRow(model, record.slot, record.type, record.values);
    backend.jointEdited(record.slot, parts);
  }

  private replaceValues(record: JointRecord, values: Values): void {
    this.noteFilter(record);
    this.count(record, -1);
    record.values = values;
    this.count(record, 1);
    this.noteFilter(record);
  }

  /** If a joint keeps its bodies from colliding, has the coming step look at their pairs again. */
  private noteFilter({ bodyA, bodyB, values }: JointRecord): void {
    const { activity, jointGraph, tick } = this.world.model;
    if (!values.collideConnected && bodyA !== bodyB)
      activity.noteChange(bodyB.index, (jointGraph.filterChangedAt = tick));
  }

  private count({ bodyA, bodyB, values }: JointRecord, change: number): void {
    const { model } = this.world;
    if (canBreak(values)) model.breakableCount += change;
    if (!values.collideConnected && bodyA !== bodyB) model.jointGraph.filterPair(bodyA.index, bodyB.index, change);
  }

  private wake({ bodies }: JointRecord): void {
    for (const { index, type } of new Set(bodies)) if (type !== "static") this.world.bodies.edit(index, EDIT_WAKE);
  }
}
