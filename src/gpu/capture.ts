// Adds the device's state to snapshot data of its world.

import { BodyField } from "../../model/body-columns.ts";
import {
  APART,
  DORMANT,
  DROPPING,
  GHOST,
  MET,
  NO_FEATURE,
  PASSING,
  SWITCHED_OFF,
  TOUCHING,
  UNSEEN,
} from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { type Listing, Reports } from "../../model/reports.ts";
import { captureListing } from "../snapshot/listing.ts";
import { ManifoldField, PieceField, SavedJointField, SavedPairField, StateField, TABLES } from "../snapshot/format.ts";
import { VALUE_NAMES } from "../snapshot/joint-values.ts";
import { emptyGrid, type SnapshotData } from "../snapshot/snapshot-data.ts";
import type { Channel } from "./channel.ts";
import type { DeviceTable } from "./device-table.ts";
import type { Words } from "./layout.ts";
import { STATUS } from "./read-back.ts";
import { LIST, unpackReport } from "./report-log.ts";
import {
  ACTIVITY,
  BODY_STATE,
  BOUNDS,
  COLD_DATA,
  IMPULSES,
  JOINT,
  JOINT_STATE,
  JOINT_LOADS,
  JOINT_ROW,
  PAIR,
  pairBuffersAfter,
  POSE,
  RANGE,
  READING,
} from "./state-layouts.ts";

/** The flags of a pair that the next step reads. */
export const LASTING_FLAGS = DORMANT | PASSING | DROPPING | TOUCHING | SWITCHED_OFF | MET;

const MOTOR_SPEED = SavedJointField.Values + VALUE_NAMES.indexOf("motor.speed");

function captureStates({ header, bodies, states: { rows } }: SnapshotData, [poses, , activities]: Words[]): void {
  for (let slot = 0; slot < header.bodySlots && slot * POSE.words < poses.f32.length; slot++) {
    const state = slot * StateField.Stride;
    for (let i = 0; i < 2 && bodies.rows[slot * BodyField.Stride + BodyField.Id] !== 0; i++)
      rows[state + StateField.OffsetX + i] = poses.f32[slot * POSE.words + POSE.offset + i];
    rows[state + StateField.Island] = activities.i32[slot * ACTIVITY.words + ACTIVITY.island];
    rows.fill(0, state + StateField.WakeFlag1, state + StateField.WakeFlag2 + 1);
  }
}

function captureBodyStates(
  { header, bodies: { rows }, states }: SnapshotData,
  bodyStates: Words,
  dueFrom: number,
): void {
  for (let slot = 0, row = 0; slot < header.bodySlots; slot++, row += BodyField.Stride) {
    const state = slot * StateField.Stride;
    const at = slot * BODY_STATE.words;
    for (let i = 0; i < 3; i++) rows[row + BodyField.ForceX + i] = bodyStates.f32.at(at + BODY_STATE.force + i) ?? 0;
    rows[row + BodyField.StillTime] = bodyStates.f32.at(at + BODY_STATE.stillTime) ?? 0;
    states.rows[state + StateField.WasAsleep] = bodyStates.u32.at(at + BODY_STATE.wasAsleep) ?? 0;
    states.rows[state + StateField.IsDoomed] = bodyStates.u32.at(at + BODY_STATE.isDoomed) ?? 0;
    // The device does not keep which bodies have changed.
    states.rows[state + StateField.IsChanged] = 1;
    for (let i = 0; i < 2; i++)
      if (bodyStates.u32[at + BODY_STATE.wakeFlags + i] >= dueFrom) states.rows[state + StateField.WakeFlag1 + i] = 1;
  }
}

function captureJoints(
  { joints: { rows } }: SnapshotData,
  [readings, jointRows, joints]: Words[],
  hasStalled: boolean,
): void {
  for (let row = 0; row < rows.length; row += TABLES.joints.stride) {
    const slot = rows[row + SavedJointField.Slot];
    const at = slot * READING.words;
    if (readings.u32[at + READING.id] !== rows[row + SavedJointField.Id] >>> 0) continue;
    const angle = (rows[row + SavedJointField.FineAngle] = readings.f32[at + READING.angle]);
    let field = row + SavedJointField.State;
    rows[field++] = angle + 2 * Math.PI * readings.i32[at + READING.turns];
    for (const member of JOINT_LOADS) rows[field++] = readings.f32[at + member];
    for (const member of JOINT_STATE) rows[field++] = jointRows.f32[slot * JOINT_ROW.words + member];
    rows[row + SavedJointField.IsBroken] = Number(readings.u32[at + READING.brokenAt] !== 0);
    // A motor's speed may have come from a program's buffer.
    const [known, speed] = [rows[row + MOTOR_SPEED], joints.f32[slot * JOINT.words + JOINT.speed]];
    if (!hasStalled && !Number.isNaN(known) && Math.fround(known) !== speed) rows[row + MOTOR_SPEED] = speed;
  }
}

/** A step that stalled has moved some boxes and found no pairs for them, so their pieces count as renewed. */
function captureBoxes({ pieces }: SnapshotData, bounds: Words, stalledAt: number): void {
  for (let slot = 0, row = 0; slot < pieces.count; slot++, row += PieceField.Stride) {
    const at = slot * BOUNDS.words;
    if (!(bounds.u32[at + BOUNDS.movedAt] < stalledAt)) pieces.rows[row + PieceField.IsRenewed] = 1;
    if (pieces.rows[row + PieceField.IsRenewed] === 0)
      pieces.rows.set(bounds.f32.subarray(at + BOUNDS.box, at + BOUNDS.box + 4), row + PieceField.MinX);
  }
}

function capturePairs(snapshotData: SnapshotData, [{ u32, f32 }, ranges, impulses, coldData]: Words[]): void {
  const starts: number[] = [];
  for (let at = 0; at < Math.min(ranges.u32.length, snapshotData.pieces.count * RANGE.words); at += RANGE.words) {
    for (let i = 0; i < ranges.u32[at + RANGE.count]; i++) starts.push((ranges.u32[at + RANGE.start] + i) * PAIR.words);
  }
  const { rows: pairs } = (snapshotData.pairs = emptyGrid(starts.length, SavedPairField.Stride));
  const { rows } = (snapshotData.manifolds = emptyGrid(
    starts.filter((at) => u32[at + PAIR.color] !== APART).length,
    ManifoldField.Stride,
  ));
  let row = 0;
  starts.forEach((at, index) => {
    const pair = index * SavedPairField.Stride;
    for (let i = 0; i <= SavedPairField.BodyB; i++) pairs[pair + i] = u32[at + PAIR.colliderA + i];
    pairs[pair + SavedPairField.Flags] = (u32[at + PAIR.flags] & LASTING_FLAGS) | UNSEEN;
    const color = (pairs[pair + SavedPairField.Color] = u32[at + PAIR.color]);
    if (color === APART) return;
    const isDormant = (u32[at + PAIR.flags] & DORMANT) !== 0;
    const constraintIndex = u32[at + PAIR.constraintIndex];
    const features =
      color === GHOST
        ? -1
        : isDormant
          ? u32[at + PAIR.contact]
          : coldData.u32[constraintIndex * COLD_DATA.words + COLD_DATA.features];
    for (let i = 0; i < 4 && color < GHOST; i++) {
      if (!isDormant)
        rows[row + ManifoldField.Anchors + i] = coldData.f32[constraintIndex * COLD_DATA.words + COLD_DATA.anchors + i];
      rows[row + ManifoldField.Impulses + i] = isDormant
        ? f32[at + PAIR.impulses + i]
        : impulses.f32[constraintIndex * IMPULSES.words + IMPULSES.normal + i];
    }
    rows[row + ManifoldField.Feature1] = features & NO_FEATURE;
    rows[row + ManifoldField.Feature2] = features >>> 16;
    rows[row + ManifoldField.Removed] = -1;
    row += ManifoldField.Stride;
  });
}

/**
 * `listing` is that of the last step; the device has its reports, unless `isListed`. After a stall the
 * host's poses and velocities stand, as they have what was written since.
 */
export async function captureDevice(
  channel: Channel,
  model: Model,
  bodies: DeviceTable,
  snapshotData: SnapshotData,
  listing: Listing,
  isListed: boolean,
): Promise<boolean> {
  const { buffers, journal, stalledAt } = channel;
  const { tick, origin } = model;
  const [pairs, ranges] = pairBuffersAfter(journal.stepsSubmitted);
  const names = [
    "bodyStates",
    "jointReadings",
    "jointRows",
    "joints",
    "bounds",
    pairs,
    ranges,
    "impulses",
    "coldData",
    "listed",
    "status",
  ] as const;
  const motion = bodies.beginCapture(snapshotData.header.bodySlots);
  const copies = await channel.fetch(() => [
    ...motion.sources(),
    ...names.map((name) => buffers.source(name, Infinity)),
  ]);
  if (!copies) return false;
  const bodyCopies = copies.splice(0, copies.length - names.length);
  if (!stalledAt) motion.apply(bodyCopies, snapshotData.bodies.rows);
  if (!stalledAt) captureStates(snapshotData, bodyCopies);
  captureBodyStates(snapshotData, copies.shift()!, (stalledAt?.tick ?? tick) >>> 0);
  captureJoints(snapshotData, copies.splice(0, 3), stalledAt !== undefined);
  captureBoxes(snapshotData, copies.shift()!, stalledAt?.tick ?? Infinity);
  capturePairs(snapshotData, copies.splice(0, 4));

  const [listed, { u32: status }] = copies;
  const reports = isListed ? listing.reports : new Reports();
  for (let i = 0; !isListed && !stalledAt && i < status[STATUS.listedCount]; i++)
    unpackReport(listed, LIST.items, i, reports);
  captureListing(snapshotData, { ...listing, reports }, origin);
  if (!isListed) snapshotData.header.contactCount = status[STATUS.contactCount];
  return true;
}
