// Adds the device's state to an image of its world.

import { UNSEEN } from "../../cpu-reference/broad-phase/pair-list.ts";
import { APART, DORMANT, DROPPING, GHOST, NO_FEATURE, PASSING, TOUCHING } from "../../cpu-reference/constants.ts";
import { Reports } from "../../cpu-reference/events/reports.ts";
import { BodyField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import { captureListing } from "../snapshot/cpu-state.ts";
import { ManifoldField, PieceField, SavedJointField, SavedPairField, StateField, TABLES } from "../snapshot/format.ts";
import { emptyGrid, type Image } from "../snapshot/image.ts";
import type { Listing } from "../world/backend.ts";
import type { Channel } from "./channel.ts";
import type { Words } from "./layout.ts";
import { takeIn, takeInCoordinate } from "./mirror.ts";
import { STATUS } from "./read-back.ts";
import { LIST, unpackReport } from "./report-log.ts";
import {
  ACTIVITY,
  BOUNDS,
  IMPULSES,
  JOINT_IMPULSES,
  JOINT_LOADS,
  JOINT_ROW,
  LOAD,
  MEMO,
  PAIR,
  pairBuffersAfter,
  POSE,
  RANGE,
  READING,
  VECTOR_WORDS,
} from "./state-layouts.ts";

/** The flags of a pair that the next step reads. */
export const LASTING_FLAGS = DORMANT | PASSING | DROPPING | TOUCHING;

function captureMotion({ bodies, states }: Image, [poses, velocities, activities]: Words[]): void {
  const { rows } = bodies;
  for (
    let slot = 0, row = 0;
    slot < bodies.count && slot * POSE.words < poses.f32.length;
    slot++, row += BodyField.Stride
  ) {
    const state = slot * StateField.Stride;
    const pose = slot * POSE.words;
    for (let i = 0; i < 3 && rows[row + BodyField.Id] !== 0; i++) {
      takeIn(rows, row + BodyField.VelocityX + i, velocities.f32[slot * VECTOR_WORDS + i]);
      rows[row + BodyField.TravelX + i] = activities.f32[slot * ACTIVITY.words + ACTIVITY.travel + i];
      if (i === 2) break;
      const offset = (states.rows[state + StateField.OffsetX + i] = poses.f32[pose + POSE.offset + i]);
      takeInCoordinate(rows, row + BodyField.X + i, poses.i32[pose + POSE.cell + i], offset);
      takeIn(rows, row + BodyField.Cos + i, poses.f32[pose + POSE.rotation + i]);
    }
    states.rows[state + StateField.Island] = activities.i32[slot * ACTIVITY.words + ACTIVITY.island];
    states.rows.fill(0, state + StateField.Alarm1, state + StateField.Alarm2 + 1);
  }
}

function captureLoads({ header, bodies: { rows }, states }: Image, [loads, alarms]: Words[], dueFrom: number): void {
  for (let slot = 0, row = 0; slot < header.bodySlots; slot++, row += BodyField.Stride) {
    const state = slot * StateField.Stride;
    const load = slot * LOAD.words;
    for (let i = 0; i < 3; i++) rows[row + BodyField.ForceX + i] = loads.f32.at(load + LOAD.force + i) ?? 0;
    rows[row + BodyField.StillTime] = loads.f32.at(load + LOAD.stillTime) ?? 0;
    states.rows[state + StateField.WasAsleep] = loads.u32.at(load + LOAD.wasAsleep) ?? 0;
    // The device does not keep which bodies have changed.
    states.rows[state + StateField.IsChanged] = 1;
    for (let i = 0; i < 2; i++) if (alarms.u32[2 * slot + i] >= dueFrom) states.rows[state + StateField.Alarm1 + i] = 1;
  }
}

function captureJoints({ joints: { rows } }: Image, [readings, jointRows]: Words[]): void {
  for (let row = 0; row < rows.length; row += TABLES.joints.stride) {
    const slot = rows[row + SavedJointField.Slot];
    const at = slot * READING.words;
    if (readings.u32[at + READING.id] !== rows[row + SavedJointField.Id] >>> 0) continue;
    const angle = (rows[row + SavedJointField.FineAngle] = readings.f32[at + READING.angle]);
    let field = row + SavedJointField.State;
    rows[field++] = angle + 2 * Math.PI * readings.i32[at + READING.turns];
    for (const member of JOINT_LOADS) rows[field++] = readings.f32[at + member];
    for (const member of JOINT_IMPULSES) rows[field++] = jointRows.f32[slot * JOINT_ROW.words + member];
    rows[row + SavedJointField.IsBroken] = Number(readings.u32[at + READING.brokenAt] !== 0);
  }
}

/** A step that stalled has moved some boxes and found no pairs for them, so their pieces count as renewed. */
function captureBoxes({ pieces }: Image, bounds: Words, stalledAt: number): void {
  for (let slot = 0, row = 0; slot < pieces.count; slot++, row += PieceField.Stride) {
    const at = slot * BOUNDS.words;
    if (!(bounds.u32[at + BOUNDS.movedAt] < stalledAt)) pieces.rows[row + PieceField.IsRenewed] = 1;
    if (pieces.rows[row + PieceField.IsRenewed] === 0)
      pieces.rows.set(bounds.f32.subarray(at + BOUNDS.box, at + BOUNDS.box + 4), row + PieceField.MinX);
  }
}

function capturePairs(image: Image, [{ u32, f32 }, ranges, impulses, memos]: Words[]): void {
  const starts: number[] = [];
  for (let at = 0; at < Math.min(ranges.u32.length, image.pieces.count * RANGE.words); at += RANGE.words) {
    for (let i = 0; i < ranges.u32[at + RANGE.count]; i++) starts.push((ranges.u32[at + RANGE.start] + i) * PAIR.words);
  }
  const { rows: pairs } = (image.pairs = emptyGrid(starts.length, SavedPairField.Stride));
  const { rows } = (image.manifolds = emptyGrid(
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
    const place = u32[at + PAIR.place];
    const features =
      color === GHOST ? -1 : isDormant ? u32[at + PAIR.features] : memos.u32[place * MEMO.words + MEMO.features];
    for (let i = 0; i < 4 && color < GHOST; i++) {
      if (!isDormant) rows[row + ManifoldField.Anchors + i] = memos.f32[place * MEMO.words + MEMO.anchors + i];
      if (i < 3)
        rows[row + ManifoldField.Impulses + i] = isDormant
          ? f32[at + PAIR.impulses + i]
          : impulses.f32[place * IMPULSES.words + IMPULSES.normal + i];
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
  image: Image,
  listing: Listing,
  isListed: boolean,
): Promise<boolean> {
  const { buffers, journal, stalledAt } = channel;
  const { tick, origin } = model;
  const [pairs, ranges] = pairBuffersAfter(journal.stepsSubmitted);
  const names = [
    "poses",
    "velocities",
    "activities",
    "loads",
    "alarms",
    "jointReadings",
    "jointRows",
    "bounds",
    pairs,
    ranges,
    "impulses",
    "memos",
    "listed",
    "status",
  ] as const;
  const copies = await channel.fetch(() => names.map((name) => buffers.source(name, Infinity)));
  if (!copies) return false;
  const motion = copies.splice(0, 3);
  if (!stalledAt) captureMotion(image, motion);
  captureLoads(image, copies.splice(0, 2), (stalledAt?.tick ?? tick) >>> 0);
  captureJoints(image, copies.splice(0, 2));
  captureBoxes(image, copies.shift()!, stalledAt?.tick ?? Infinity);
  capturePairs(image, copies.splice(0, 4));

  const [listed, { u32: status }] = copies;
  const reports = isListed ? listing.reports : new Reports();
  for (let i = 0; !isListed && !stalledAt && i < status[STATUS.listedCount]; i++)
    unpackReport(listed, LIST.items, i, reports);
  captureListing(image, { ...listing, reports }, origin);
  if (!isListed) image.header.contactCount = status[STATUS.contactCount];
  return true;
}
