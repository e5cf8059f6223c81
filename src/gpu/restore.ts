// Lays a restored model and its snapshot data out as the device holds them, and has the device take that in.

import { BodyField } from "../../model/body-columns.ts";
import { APART, DORMANT, GHOST } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { ManifoldField, PieceField, SavedJointField, SavedPairField, StateField, TABLES } from "../snapshot/format.ts";
import { JOINT_TYPES } from "../snapshot/joint-values.ts";
import type { SnapshotData } from "../snapshot/snapshot-data.ts";
import { BindGroups, sourceOf } from "./bind-groups.ts";
import type { BufferName } from "./buffer-table.ts";
import { LASTING_FLAGS } from "./capture.ts";
import type { Channel } from "./channel.ts";
import { Usage } from "./flags.ts";
import { COPY_KERNEL } from "./kernels.ts";
import { Words } from "./layout.ts";
import {
  ACTIVITY,
  BODY_STATE,
  BOUNDS,
  COLD_DATA,
  IMPULSES,
  JOINT_STATE,
  JOINT_LOADS,
  JOINT_ROW,
  PAIR,
  pairBuffersAfter,
  POSE,
  PROPERTIES,
  RANGE,
  READING,
  VECTOR_WORDS,
} from "./state-layouts.ts";
import { BODY_EDIT, copyBody } from "./world-tables.ts";

type BufferCopies = Partial<Record<BufferName, Words>>;

/** Stands for Infinity, which WGSL may assume never occurs. */
const BOUNDLESS = 3e38;

/** The slots from the model's last up to `count` are cleared. */
function bodyCopies(
  { bodies: { rows, slotCount }, activity }: Model,
  { states }: SnapshotData,
  count: number,
): BufferCopies {
  const sizes = [POSE.words, PROPERTIES.words, VECTOR_WORDS, VECTOR_WORDS, ACTIVITY.words, BODY_STATE.words];
  const [poses, properties, transforms, velocities, activities, bodyStates] = sizes.map((words) =>
    Words.allocate(count * words),
  );
  const edit = Words.allocate(BODY_EDIT.words);
  for (let slot = 0, row = 0; slot < slotCount; slot++, row += BodyField.Stride) {
    const pose = slot * POSE.words;
    copyBody(rows, row, edit, 0);
    for (let i = 0; i < POSE.words; i++) poses.u32[pose + i] = edit.u32[BODY_EDIT["pose.cell"] + i];
    for (let i = 0; i < PROPERTIES.words; i++)
      properties.u32[slot * PROPERTIES.words + i] = edit.u32[BODY_EDIT["properties.inverseMass"] + i];
    for (let i = 0; i < 3; i++) {
      velocities.f32[slot * VECTOR_WORDS + i] = rows[row + BodyField.VelocityX + i];
      activities.f32[slot * ACTIVITY.words + ACTIVITY.deltaPosition + i] = rows[row + BodyField.DeltaX + i];
      bodyStates.f32[slot * BODY_STATE.words + BODY_STATE.force + i] = rows[row + BodyField.ForceX + i];
      if (i === 2) break;
      const position = rows[row + BodyField.X + i];
      const saved = states.rows[slot * StateField.Stride + StateField.OffsetX + i];
      const cell = (poses.i32[pose + POSE.cell + i] = Math.round(position - (saved || 0)));
      poses.f32[pose + POSE.offset + i] = Number.isNaN(saved) ? position - cell : saved;
      transforms.f32[slot * VECTOR_WORDS + i] = Math.fround(cell) + poses.f32[pose + POSE.offset + i];
      transforms.f32[slot * VECTOR_WORDS + 2 + i] = rows[row + BodyField.Cos + i];
      bodyStates.u32[slot * BODY_STATE.words + BODY_STATE.wakeFlags + i] = activity.wakeFlags[2 * slot + i];
    }
    activities.i32[slot * ACTIVITY.words + ACTIVITY.island] = activity.islands[slot];
    bodyStates.f32[slot * BODY_STATE.words + BODY_STATE.stillTime] = rows[row + BodyField.StillTime];
    bodyStates.u32[slot * BODY_STATE.words + BODY_STATE.wasAsleep] = activity.wasAsleep[slot];
  }
  return { poses, properties, transforms, velocities, activities, bodyStates };
}

function jointCopies({ joints: { slotCount } }: Model, { joints: { rows } }: SnapshotData): BufferCopies {
  const jointReadings = Words.allocate(slotCount * READING.words);
  const jointRows = Words.allocate(slotCount * JOINT_ROW.words);
  for (let row = 0; row < rows.length; row += TABLES.joints.stride) {
    const slot = rows[row + SavedJointField.Slot];
    const at = slot * READING.words;
    let field = row + SavedJointField.State;
    const angle = rows[field++];
    const saved = rows[row + SavedJointField.FineAngle];
    const turns =
      JOINT_TYPES[rows[row + SavedJointField.Type]] === "gear" ? 0 : Math.round((angle - (saved || 0)) / (2 * Math.PI));
    jointReadings.f32[at + READING.angle] = Number.isNaN(saved) ? angle - 2 * Math.PI * turns : saved;
    jointReadings.i32[at + READING.turns] = turns;
    jointReadings.u32[at + READING.id] = rows[row + SavedJointField.Id];
    for (const member of JOINT_LOADS) jointReadings.f32[at + member] = rows[field++];
    for (const member of JOINT_STATE) jointRows.f32[slot * JOINT_ROW.words + member] = rows[field++];
  }
  return { jointReadings, jointRows };
}

/** Every box counts as moved, so the coming step searches afresh, and finds its former pairs. */
function boxCopy({ tick }: Model, { pieces }: SnapshotData): Words {
  const bounds = Words.allocate(pieces.count * BOUNDS.words);
  for (let slot = 0; slot < pieces.count; slot++) {
    for (let i = 0; i < 4; i++) {
      const edge = pieces.rows[slot * PieceField.Stride + PieceField.MinX + i];
      bounds.f32[slot * BOUNDS.words + BOUNDS.box + i] = Math.max(-BOUNDLESS, Math.min(edge, BOUNDLESS));
    }
    bounds.u32[slot * BOUNDS.words + BOUNDS.movedAt] = tick;
  }
  return bounds;
}

function pairCopies(
  { pairs: { rows: saved, count }, manifolds }: SnapshotData,
  colliderCount: number,
  steps: number,
): BufferCopies {
  const [pairs, ranges, impulses, coldData] = [
    count * PAIR.words,
    colliderCount * RANGE.words,
    manifolds.count * IMPULSES.words,
    manifolds.count * COLD_DATA.words,
  ].map((words) => Words.allocate(words));
  const rangeOf = (row: number): number => saved[row + SavedPairField.ColliderB] * RANGE.words;
  for (let row = 0; row < saved.length; row += SavedPairField.Stride) ranges.u32[rangeOf(row) + RANGE.count]++;
  for (let at = 0, end = 0; at < ranges.u32.length; at += RANGE.words)
    ranges.u32[at + RANGE.start] = end += ranges.u32[at + RANGE.count];
  for (let row = 0, constraintIndex = 0; row < saved.length; row += SavedPairField.Stride) {
    const at = --ranges.u32[rangeOf(row) + RANGE.start] * PAIR.words;
    for (let i = 0; i <= SavedPairField.BodyB; i++) pairs.u32[at + PAIR.colliderA + i] = saved[row + i];
    const flags = (pairs.u32[at + PAIR.flags] = saved[row + SavedPairField.Flags] & LASTING_FLAGS);
    const color = (pairs.u32[at + PAIR.color] = saved[row + SavedPairField.Color]);
    if (color === APART) continue;
    const manifold = constraintIndex * ManifoldField.Stride;
    const features =
      manifolds.rows[manifold + ManifoldField.Feature1] | (manifolds.rows[manifold + ManifoldField.Feature2] << 16);
    pairs.u32[at + PAIR.contact] = coldData.u32[constraintIndex * COLD_DATA.words + COLD_DATA.features] = features;
    for (let i = 0; i < 4 && color < GHOST; i++) {
      const impulse = manifolds.rows[manifold + ManifoldField.Impulses + i];
      coldData.f32[constraintIndex * COLD_DATA.words + COLD_DATA.anchors + i] =
        manifolds.rows[manifold + ManifoldField.Anchors + i];
      if (!(flags & DORMANT)) impulses.f32[constraintIndex * IMPULSES.words + IMPULSES.normal + i] = impulse;
      else pairs.f32[at + PAIR.impulses + i] = impulse;
    }
    pairs.u32[at + PAIR.constraintIndex] = constraintIndex++;
  }
  const [list, listRanges, otherRanges] = pairBuffersAfter(steps);
  return { [list]: pairs, [listRanges]: ranges, [otherRanges]: Words.allocate(ranges.u32.length), impulses, coldData };
}

/** The colliders, vertices and joints have gone up as edits. `former` are the slot counts that the model had before. */
export function restoreDevice(
  channel: Channel,
  model: Model,
  snapshotData: SnapshotData,
  former: { bodies: number; colliders: number },
): void {
  const { device, dispatcher, journal } = channel;
  const copies: BufferCopies = {
    ...bodyCopies(model, snapshotData, Math.max(model.bodies.slotCount, former.bodies)),
    ...jointCopies(model, snapshotData),
    ...pairCopies(snapshotData, Math.max(snapshotData.pieces.count, former.colliders), journal.stepsSubmitted),
    bounds: boxCopy(model, snapshotData),
  };
  channel.send({
    submit(run, buffers) {
      run.stage("edits");
      const sources = Object.entries(copies).flatMap(([name, { u32 }]) => {
        const size = Math.min(u32.byteLength, buffers.get(name as BufferName).size);
        if (size === 0) return [];
        const source = device.createBuffer({ size, usage: Usage.Storage | Usage.CopyTarget });
        const set = sourceOf({ copyBuffer: source, copied: buffers.get(name as BufferName) });
        device.queue.writeBuffer(source, 0, u32.buffer, 0, size);
        run.each(
          { shader: COPY_KERNEL, bindGroups: new BindGroups(device, dispatcher.arguments, [set, buffers]) },
          u32.length,
        );
        return [source];
      });
      run.submit();
      for (const source of sources) source.destroy();
    },
  });
}
