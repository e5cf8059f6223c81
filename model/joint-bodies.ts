// Which bodies a joint ties together.

import { GEAR_JOINT, GONE, SUSPENDED } from "./constants.ts";
import { JointField } from "./joint-columns.ts";
import type { Model } from "./model.ts";

export function bodyCountOf(joints: Float64Array, joint: number): number {
  return joints[joint + JointField.Type] === GEAR_JOINT ? 4 : 2;
}

/** Body number `i` of the joint whose row starts at `joint`. A gear's third and fourth are its joints' A. */
export function bodyOf(joints: Float64Array, joint: number, i: number): number {
  if (i < 2) return joints[joint + JointField.BodyA + i] | 0;
  return joints[(joints[joint + JointField.JointA + i - 2] | 0) * JointField.Stride + JointField.BodyA] | 0;
}

/** Whether a slot holds a joint whose bodies are all enabled and in the world. */
export function isInForce(model: Model, joint: number): boolean {
  const joints = model.joints.rows;
  if (joints[joint + JointField.Type] === 0 || joints[joint + JointField.Flags] & SUSPENDED) return false;
  for (let i = bodyCountOf(joints, joint) - 1; i >= 0; i--) {
    if (model.activity.islands[bodyOf(joints, joint, i)] === GONE) return false;
  }
  return true;
}
