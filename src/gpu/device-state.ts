// What only the device knows of a world: added to a snapshot's tables, and laid out from those for a restore.

import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { APART, DORMANT, GHOST, LASTING_FLAGS, NO_FEATURE, REPORTED, RESTED, UNSEEN } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { pairFlagsOf } from "../../model/pair-flags.ts";
import { Reports } from "../../model/reports.ts";
import { BEARS_LOAD, FIRST_BITS, FLAGGED_AT, HAS_FROZEN, MAY_REST, SHARE_STEPS } from "../../shaders/constants.ts";
import type { Vec2 } from "../input/vec2.ts";
import { JOINT_TYPES } from "../joints/kinds.ts";
import { Joint, Manifold, Pair, Piece, State } from "../snapshot/format.ts";
import { encodeContacts, type LastContacts } from "../snapshot/listing.ts";
import type { SnapshotData } from "../snapshot/snapshot-data.ts";
import { BindGroups, sourceOf } from "./bind-groups.ts";
import { type BufferName, inTiles } from "./buffer-table.ts";
import type { Channel } from "./channel.ts";
import type { DeviceTable } from "./device-table.ts";
import { Usage } from "./flags.ts";
import { COPY_KERNEL } from "./kernels.ts";
import { Words } from "./layout.ts";
import { STATUS } from "./read-back.ts";
import { LIST, unpackReport } from "./report-log.ts";
import { ACTIVITY, BODY_STATE, BOUNDS, inPairTile, PAIR, POSE, PROPERTIES } from "./state-layouts.ts";
import { COUNTERS, JOINT, JOINT_FIELDS, READING, VECTOR_WORDS } from "./state-layouts.ts";
import { BODY_EDIT, copyBody } from "./world-tables.ts";

/** The contents of some buffers. */
type Copies = Record<BufferName, Words>;

/** Copies numbers between a table and a buffer, one way or the other. So a layout that serves both is stated once. */
type Move = (rows: Float64Array, field: number, words: Words["f32" | "u32" | "i32"], at: number, n?: number) => void;
const fromDevice: Move = (rows, field, words, at, n = 1) => {
  for (let i = 0; i < n; i++) rows[field + i] = words[at + i];
};
const toDevice: Move = (rows, field, words, at, n = 1) => {
  for (let i = 0; i < n; i++) words[at + i] = rows[field + i];
};

/** Stands for Infinity, which WGSL may assume never occurs. */
const BOUNDLESS = 3e38;
const MOTOR_SPEED = Joint.columns["motor.speed"].field;

function moveBodyState(move: Move, { bodies, states }: SnapshotData, slot: number, { f32, i32, u32 }: Words): void {
  const at = slot * BODY_STATE.words;
  move(bodies.rows, slot * BodyField.Stride + BodyField.Warmth, i32, at + BODY_STATE.warmth);
  move(bodies.rows, slot * BodyField.Stride + BodyField.ForceX, f32, at + BODY_STATE.force, 3);
  move(bodies.rows, slot * BodyField.Stride + BodyField.StillTime, f32, at + BODY_STATE.stillTime);
  move(states.rows, slot * State.stride + State.wasAsleep, u32, at + BODY_STATE.wasAsleep);
  move(states.rows, slot * State.stride + State.isDoomed, u32, at + BODY_STATE.isDoomed);
}

function moveJointState(move: Move, row: Float64Array, copies: Copies): void {
  for (const [i, [name, stride, member]] of JOINT_FIELDS.entries())
    move(row, Joint.state + 1 + i, copies[name].f32, row[Joint.slot] * stride + member);
}

/** The device keeps the shares and the strain in a byte each. */
function moveRest(move: Move, rows: Float64Array, field: number, { f32, u32 }: Words, at: number): void {
  move(rows, field, f32, at);
  [SHARE_STEPS, SHARE_STEPS, 1].forEach((steps, i) => {
    if (move === fromDevice) rows[field + 1 + i] = ((u32[at + 1] << (24 - 8 * i)) >> 24) / steps;
    else u32[at + 1] |= (Math.round(Math.max(-127, Math.min(steps * rows[field + 1 + i], 127))) & 255) << (8 * i);
  });
}

function moveManifold(move: Move, rows: Float64Array, row: number, index: number, copies: Copies): void {
  const [{ f32, u32 }, at] = [copies.pairs, index * PAIR.words];
  if (u32[at + PAIR.color] >= GHOST) return;
  if (u32[at + PAIR.flags] & RESTED) moveRest(move, rows, row + Manifold.rest, copies.rests, 2 * index);
  move(rows, row + Manifold.impulses, f32, at + PAIR.impulses, 4);
  move(rows, row + Manifold.anchors, f32, at + PAIR.anchors, 4);
}

/** For want of memory, the device may have fewer bodies than the host. Those beyond have taken no step. */
function captureBodies(file: SnapshotData, { poses, activities, bodyStates }: Copies, dueFrom: number): void {
  const { bodies, states } = file;
  for (let slot = 0; slot * POSE.words < poses.f32.length; slot++) {
    const wakeFlags = slot * BODY_STATE.words + BODY_STATE.wakeFlags;
    moveBodyState(fromDevice, file, slot, bodyStates);
    states.set(slot, State.island, activities.i32[slot * ACTIVITY.words + ACTIVITY.island]);
    // The device does not keep which bodies have changed.
    states.set(slot, State.isChanged, 1);
    for (let i = 0; i < 2; i++) states.set(slot, State.wakeFlags + i, Number(bodyStates.u32[wakeFlags + i] >= dueFrom));
    if (bodies.get(slot, BodyField.Id) !== 0)
      fromDevice(states.rows, slot * State.stride + State.offset, poses.f32, slot * POSE.words + POSE.offset, 2);
  }
}

function captureJoint(row: Float64Array, copies: Copies): void {
  const [{ f32, i32, u32 }, at] = [copies.jointReadings, row[Joint.slot] * READING.words];
  if (u32[at + READING.id] !== row[Joint.id] >>> 0) return;
  row[Joint.fineAngle] = f32[at + READING.angle];
  row[Joint.state] = row[Joint.fineAngle] + 2 * Math.PI * i32[at + READING.turns];
  row[Joint.isBroken] = Number(u32[at + READING.brokenAt] !== 0);
  moveJointState(fromDevice, row, copies);
  // A motor's speed may have come from a program's buffer.
  const speed = copies.joints.f32[row[Joint.slot] * JOINT.words + JOINT.speed];
  if (!Number.isNaN(row[MOTOR_SPEED]) && Math.fround(row[MOTOR_SPEED]) !== speed) row[MOTOR_SPEED] = speed;
}

/** A refused step has moved some boxes and found only some pairs for them, so those are left out. The pairs that it dropped are not. */
function capturePairs({ pieces, pairs, manifolds }: SnapshotData, copies: Copies, stalledAt = Infinity): void {
  const [{ u32 }, { bounds, pairTiles, counters, status }] = [copies.pairs, copies];
  const starts: number[] = [];
  for (let i = 0; i < counters.u32[COUNTERS.lostPairs]; i++)
    starts.push(pairTiles.u32[inPairTile(i, "spares") + 1] * PAIR.words);
  for (let slot = 0; slot < pieces.count; slot++) {
    if (!pieces.get(slot, Piece.isRenewed) && bounds.u32[slot * BOUNDS.words + BOUNDS.movedAt] < stalledAt)
      fromDevice(pieces.rows, slot * Piece.stride + Piece.fatAabb, bounds.f32, slot * BOUNDS.words + BOUNDS.box, 4);
    let next = bounds.u32[slot * BOUNDS.words + BOUNDS.firstPair];
    for (; next > 0; next = pairTiles.u32[inPairTile(next - 1, "links")]) {
      const at = (next - 1) * PAIR.words;
      if (u32[at + PAIR.color] !== APART || u32[at + PAIR.contact] <= status.u32[STATUS.ranAt]) starts.push(at);
    }
  }
  // The order of a list is up to timing.
  const byCollider = (a: number, b: number, member: number): number => u32[a + member] - u32[b + member];
  starts.sort((a, b) => byCollider(a, b, PAIR.colliderB) || byCollider(a, b, PAIR.colliderA));
  pairs.allocate(starts.length);
  const rows = manifolds.allocate(starts.filter((at) => u32[at + PAIR.color] !== APART).length);
  for (let index = 0, row = 0; index < starts.length; index++) {
    const at = starts[index];
    const [flags, color] = [u32[at + PAIR.flags], u32[at + PAIR.color]];
    fromDevice(pairs.rows, index * Pair.stride, u32, at + PAIR.colliderA, Pair.color);
    pairs.set(index, Pair.flags, (flags & LASTING_FLAGS) | UNSEEN);
    pairs.set(index, Pair.color, color);
    if (color === APART) continue;
    const features = color === GHOST ? -1 : u32[at + PAIR.features];
    moveManifold(fromDevice, rows, row, at / PAIR.words, copies);
    rows.set([features & NO_FEATURE, features >>> 16, -1], row + Manifold.features);
    row += Manifold.stride;
  }
}

/** `contacts` are the last step's, if only the host has them; and else the origin that the device has listed them from. */
export async function captureDevice(
  channel: Channel,
  dueFrom: number,
  bodies: DeviceTable,
  file: SnapshotData,
  contacts: LastContacts | Vec2,
): Promise<boolean> {
  const { buffers, stalledAt } = channel;
  const ofPairs = ["pairs", "pairTiles", "rests", "counters", "bounds", "listed", "status"] as const;
  const names = [...ofPairs, "bodyStates", "jointReadings", "jointRows", "joints"] as const;
  const motion = bodies.beginCapture(file.header.bodySlots);
  const fetched = await channel.fetch(() => [
    ...motion.sources(),
    ...names.map((key) => buffers.source(key, Infinity)),
  ]);
  if (!fetched) return false;
  motion.apply(fetched, file.bodies.rows);
  const keys = ["poses", "velocities", "activities", ...names];
  const copies = Object.fromEntries(keys.map((key, i) => [key, fetched[i]])) as Copies;
  captureBodies(file, copies, dueFrom >>> 0);
  file.joints.map((row) => captureJoint(row, copies));
  capturePairs(file, copies, stalledAt);
  if (!("x" in contacts)) return (encodeContacts(contacts, file), true);
  const [{ u32: status }, reports] = [copies.status, new Reports()];
  const count = Math.min(status[STATUS.listedCount], buffers.capacities["listed contacts"]);
  for (let i = 0; i < count; i++) unpackReport(copies.listed, LIST.items, i, reports);
  encodeContacts({ contactCount: status[STATUS.contactCount], listing: { reports, origin: contacts } }, file);
  return true;
}

/** The coming step lists every body, and looks for islands that wake. */
function layBodies(model: Model, file: SnapshotData, copies: Copies): void {
  const [{ rows, slotCount }, { activity }] = [model.bodies, model];
  const { poses, properties, transforms, velocities, activities, bodyStates } = copies;
  const edit = Words.allocate(BODY_EDIT.words);
  const mark = (index: number, value: number) => (bodyStates.u32[index * BODY_STATE.words + BODY_STATE.mark] = value);
  for (let slot = 0, row = 0, pose = 0; slot < slotCount; slot++, row += BodyField.Stride, pose += POSE.words) {
    copyBody(rows, row, edit, 0);
    for (let i = 0; i < POSE.words; i++) poses.u32[pose + i] = edit.u32[BODY_EDIT["pose.cell"] + i];
    for (let i = 0; i < PROPERTIES.words; i++)
      properties.u32[slot * PROPERTIES.words + i] = edit.u32[BODY_EDIT["properties.inverseMass"] + i];
    for (let i = 0; i < 2; i++) {
      const [position, saved] = [rows[row + BodyField.X + i], file.states.get(slot, State.offset + i)];
      const cell = (poses.i32[pose + POSE.cell + i] = Math.round(position - (saved || 0)));
      poses.f32[pose + POSE.offset + i] = Number.isNaN(saved) ? position - cell : saved;
      transforms.f32[slot * VECTOR_WORDS + i] = Math.fround(cell) + poses.f32[pose + POSE.offset + i];
    }
    toDevice(rows, row + BodyField.Cos, transforms.f32, slot * VECTOR_WORDS + 2, 2);
    toDevice(rows, row + BodyField.VelocityX, velocities.f32, slot * VECTOR_WORDS, 3);
    toDevice(rows, row + BodyField.DeltaX, activities.f32, slot * ACTIVITY.words + ACTIVITY.deltaPosition, 3);
    toDevice(activity.wakeFlags, 2 * slot, bodyStates.u32, slot * BODY_STATE.words + BODY_STATE.wakeFlags, 2);
    activities.i32[slot * ACTIVITY.words + ACTIVITY.island] = activity.islands[slot];
    moveBodyState(toDevice, file, slot, bodyStates);
    bodyStates.u32[slot * BODY_STATE.words + BODY_STATE.firstCollider] = model.colliderLists.firstOf(slot) + 1;
    mark(FIRST_BITS + 4 * (slot >> 5), -1);
    if (rows[row + BodyField.Warmth] !== 0) mark(HAS_FROZEN, 1);
  }
  mark(FLAGGED_AT, model.tick);
  mark(MAY_REST, Number(activity.resting.size > 0));
}

function layJoint(row: Float64Array, copies: Copies): void {
  const [{ f32, i32, u32 }, at] = [copies.jointReadings, row[Joint.slot] * READING.words];
  const [angle, saved] = [row[Joint.state], row[Joint.fineAngle]];
  const turns = JOINT_TYPES[row[Joint.jointType]] === "gear" ? 0 : Math.round((angle - (saved || 0)) / (2 * Math.PI));
  f32[at + READING.angle] = Number.isNaN(saved) ? angle - 2 * Math.PI * turns : saved;
  i32[at + READING.turns] = turns;
  u32[at + READING.id] = row[Joint.id];
  moveJointState(toDevice, row, copies);
}

/** Every box counts as moved in the coming step, which so searches afresh, and finds its former pairs. Says if one is RESTED. */
function layPairs(model: Model, { pieces, pairs, manifolds }: SnapshotData, copies: Copies): boolean {
  const [{ f32, u32 }, { bounds, pairTiles, counters }] = [copies.pairs, copies];
  let hasRests = false;
  for (let slot = 0, at = 0; slot < pieces.count; slot++, at += BOUNDS.words) {
    for (let i = 0; i < 4; i++)
      bounds.f32[at + BOUNDS.box + i] = Math.max(-BOUNDLESS, Math.min(pieces.get(slot, Piece.fatAabb + i), BOUNDLESS));
    bounds.u32[at + BOUNDS.movedAt] = model.tick;
    if (pieces.get(slot, Piece.fixture) > 0) bounds.u32[at + BOUNDS.nextCollider] = model.colliderLists.next[slot];
  }
  counters.u32[COUNTERS.pairEnd] = pairs.count;
  for (let index = 0, at = 0, manifold = 0; index < pairs.count; index++, at += PAIR.words) {
    const [a, b] = [pairs.get(index, Pair.colliders), pairs.get(index, Pair.colliders + 1)];
    const [flags, color] = [pairs.get(index, Pair.flags) & LASTING_FLAGS, pairs.get(index, Pair.color)];
    toDevice(pairs.rows, index * Pair.stride, u32, at + PAIR.colliderA, Pair.color);
    u32[at + PAIR.flags] = flags | pairFlagsOf(model, a, b);
    if (u32[at + PAIR.flags] & REPORTED) copies.reportedPairs.u32[index >> 5] |= 1 << index;
    const hasEdges = [a, b].every(
      (slot) => model.colliders.rows[slot * ColliderField.Stride + ColliderField.VertexCount] > 1,
    );
    const link = [bounds.u32[b * BOUNDS.words + BOUNDS.firstPair], a | (Number(hasEdges) << 31)];
    pairTiles.u32.set(link, inPairTile(index, "links"));
    bounds.u32[b * BOUNDS.words + BOUNDS.firstPair] = index + 1;
    if ((u32[at + PAIR.color] = color) === APART) continue;
    u32[at + PAIR.features] =
      manifolds.get(manifold, Manifold.features) | (manifolds.get(manifold, Manifold.features + 1) << 16);
    if (flags & DORMANT && color < GHOST) counters.u32[COUNTERS.dormantContacts]++;
    moveManifold(toDevice, manifolds.rows, manifold++ * Manifold.stride, index, copies);
    if (f32[at + PAIR.impulses] + f32[at + PAIR.impulses + 1] > 0) u32[at + PAIR.flags] |= BEARS_LOAD;
    if (flags & RESTED) hasRests = true;
  }
  return hasRests;
}

/** The colliders, vertices and joints have gone up as edits. The slots that the model had before, `former`, are cleared. */
export function restoreDevice(channel: Channel, model: Model, file: SnapshotData, former: [number, number]): void {
  const { device, dispatcher, buffers } = channel;
  const copies = {} as Copies;
  const allocate = (count: number, ...names: BufferName[]): void =>
    names.forEach((name) => (copies[name] = new Words(new ArrayBuffer(count * buffers.strideOf(name)))));
  const [bodies, colliders] = [Math.max(model.bodies.slotCount, former[0]), Math.max(file.pieces.count, former[1])];
  allocate(bodies, "poses", "properties", "transforms", "velocities", "activities");
  allocate(bodies + FIRST_BITS + 4, "bodyStates");
  allocate(colliders, "bounds");
  allocate(1, "counters");
  allocate(Math.ceil(buffers.capacities.pairs / 32), "reportedPairs");
  allocate(model.joints.slotCount, "jointReadings", "jointRows");
  allocate(file.pairs.count, "pairs", "rests");
  allocate(inTiles(file.pairs.count), "pairTiles");
  layBodies(model, file, copies);
  file.joints.map((row) => layJoint(row, copies));
  if (layPairs(model, file, copies)) buffers.grow("resting pairs", file.pairs.count);
  channel.send({
    submit(run) {
      run.stage("edits");
      const sources = Object.entries(copies).flatMap(([name, { u32 }]) => {
        const copied = buffers.get(name as BufferName);
        const size = Math.min(u32.byteLength, copied.size);
        if (size === 0) return [];
        const copyBuffer = device.createBuffer({ size, usage: Usage.Storage | Usage.CopyTarget });
        const bindGroups = new BindGroups(device, dispatcher.arguments, [sourceOf({ copyBuffer, copied }), buffers]);
        device.queue.writeBuffer(copyBuffer, 0, u32.buffer, 0, size);
        run.each({ shader: COPY_KERNEL, bindGroups }, u32.length);
        return [copyBuffer];
      });
      run.submit();
      for (const source of sources) source.destroy();
    },
  });
}
