// The joints that are hinges. To their preparation, a rigid weld is a revolute joint. Twin: joints/joints.ts

import { JointLinkField, JointRowField } from "../../cpu-reference/joints/state.ts";
import { Phase } from "../../cpu-reference/solver/iteration.ts";
import { MotionField } from "../../cpu-reference/solver/state.ts";
import { Shared } from "../../cpu-reference/wasm/header.ts";
import { IS_HINGED, REVOLUTE_JOINT } from "../../model/constants.ts";
import { JointField } from "../../model/joint-columns.ts";
import { rotationOf } from "../common/math.ts";
import { bodyAt, get, getInt, I32, motionAt, PLAN, rowOf, set2, shared } from "../common/memory.ts";
import { keepJoint, placeJoint, readJoint, solveHinge, startJoint, tuneJoint } from "../equations.ts";

export function turnJoints(simulatedCount: i32): void {
  for (let i = 0; i < simulatedCount; i++) {
    const slot = getInt(shared(Shared.Simulated), i);
    if (getInt(shared(Shared.JointCounts), slot) > 0)
      set2(shared(Shared.Turns), 2 * slot, inline.always(rotationOf(get(motionAt(slot), MotionField.Turn))));
  }
}

function linkOf(index: i32, field: JointLinkField): i32 {
  return getInt(shared(Shared.JointLinks) + index * (JointLinkField.Stride * I32), field);
}

function rowAt(index: i32): i32 {
  return rowOf(Shared.JointRows, index, JointRowField.Stride);
}

function jointAt(index: i32): i32 {
  return rowOf(Shared.Joints, linkOf(index, JointLinkField.Slot), JointField.Stride);
}

export function prepareHinges(count: i32): void {
  for (let i = 0; i < count; i++) {
    const flags = linkOf(i, JointLinkField.Flags);
    if (!(flags & IS_HINGED)) continue;
    const row = rowAt(i);
    const joint = jointAt(i);
    const a = linkOf(i, JointLinkField.BodyA);
    const b = linkOf(i, JointLinkField.BodyB);
    placeJoint(row, joint, bodyAt(a), bodyAt(b));
    startJoint(row, joint, flags, PLAN);
    tuneJoint(row, joint, motionAt(a), motionAt(b), REVOLUTE_JOINT, PLAN);
  }
}

export function finishHinges(count: i32): void {
  for (let i = 0; i < count; i++) {
    if (!(linkOf(i, JointLinkField.Flags) & IS_HINGED)) continue;
    const row = rowAt(i);
    const joint = jointAt(i);
    const turnA = get(motionAt(linkOf(i, JointLinkField.BodyA)), MotionField.Turn);
    keepJoint(joint, row, REVOLUTE_JOINT, PLAN);
    readJoint(joint, row, get(motionAt(linkOf(i, JointLinkField.BodyB)), MotionField.Turn) - turnA, PLAN);
  }
}

/** The lanes are two hinges of one colour with the same flags, or one twice. It stops at a joint that is no hinge. */
export function solveHinges(phase: Phase, first: i32, end: i32, isSerial: bool): i32 {
  for (let i = first, j = 0; i < end; i = j + 1) {
    const flags = linkOf(i, JointLinkField.Flags);
    if (!(flags & IS_HINGED)) return i;
    j = i + (i32(linkOf(i + 1, JointLinkField.Flags) === flags) & i32(!isSerial) & i32(i + 1 < end));
    const a0 = linkOf(i, JointLinkField.BodyA);
    const a1 = linkOf(j, JointLinkField.BodyA);
    const b0 = linkOf(i, JointLinkField.BodyB);
    const b1 = linkOf(j, JointLinkField.BodyB);
    // prettier-ignore
    solveHinge(
      rowAt(i), rowAt(j),
      motionAt(a0), motionAt(a1), motionAt(b0), motionAt(b1),
      rowOf(Shared.Turns, a0, 2), rowOf(Shared.Turns, a1, 2), rowOf(Shared.Turns, b0, 2), rowOf(Shared.Turns, b1, 2),
      flags, phase !== Phase.WarmStart, phase === Phase.Biased, PLAN,
    );
  }
  return end;
}
