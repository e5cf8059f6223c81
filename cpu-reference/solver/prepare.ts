import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { GHOST, NO_FEATURE, OVERFLOW, STICK_SPEED } from "../../model/constants.ts";
import { mixFriction, mixRestitution, mixSurfaceSpeed } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import { ColdField, ConstraintField, LinkField, MotionField, RowField, type SolverState } from "./state.ts";

/** Turns each contact into a constraint. `cursors` hold the next free constraint index of each colour. */
export function prepareConstraints(
  model: Model,
  list: PairList,
  cursors: Int32Array,
  plan: StepPlan,
  state: SolverState,
  { materials }: Hooks,
): void {
  const { pairs, contacts } = list;
  const { links, constraints, motions, coldData } = state;
  const bodies = model.bodies.rows;
  const colliders = model.colliders.rows;

  for (let i = 0; i < list.liveCount; i++) {
    const index = list.live[i];
    const pair = index * PairField.Stride;
    const color = pairs[pair + PairField.Color];
    if (color >= GHOST) continue;
    const constraintIndex = cursors[color]++;
    const constraint = constraintIndex * ConstraintField.Stride;
    const contact = index * ContactField.Stride;
    const slotA = pairs[pair + PairField.BodyA];
    const slotB = pairs[pair + PairField.BodyB];
    const a = slotA * MotionField.Stride;
    const b = slotB * MotionField.Stride;
    links[constraintIndex * LinkField.Stride + LinkField.MotionA] = a;
    links[constraintIndex * LinkField.Stride + LinkField.MotionB] = b;
    links[constraintIndex * LinkField.Stride + LinkField.Pair] = index;
    pairs[pair + PairField.ConstraintIndex] = constraintIndex;

    const colliderA = pairs[pair + PairField.ColliderA] * ColliderField.Stride;
    const colliderB = pairs[pair + PairField.ColliderB] * ColliderField.Stride;
    const normalX = contacts[contact + ContactField.NormalX];
    const normalY = contacts[contact + ContactField.NormalY];
    constraints[constraint + ConstraintField.NormalX] = normalX;
    constraints[constraint + ConstraintField.NormalY] = normalY;
    const given = materials.size > 0 ? materials.get(index) : undefined;
    const cold = constraintIndex * ColdField.Stride;
    coldData[cold + ColdField.Restitution] = given
      ? given.restitution
      : mixRestitution(colliders, colliderA, colliderB);
    const surfaceSpeed = given ? given.surfaceSpeed : mixSurfaceSpeed(colliders, colliderA, colliderB);
    constraints[constraint + ConstraintField.SurfaceSpeed] = surfaceSpeed;

    const partsA = color === OVERFLOW ? state.overflowCounts[slotA] : 1;
    const partsB = color === OVERFLOW ? state.overflowCounts[slotB] : 1;
    const inverseMass = partsA * motions[a + MotionField.InverseMass] + partsB * motions[b + MotionField.InverseMass];
    const inverseInertiaA = partsA * motions[a + MotionField.InverseInertia];
    const inverseInertiaB = partsB * motions[b + MotionField.InverseInertia];
    const offsetX = centerX(bodies, slotB * BodyField.Stride) - centerX(bodies, slotA * BodyField.Stride);
    const offsetY = centerY(bodies, slotB * BodyField.Stride) - centerY(bodies, slotA * BodyField.Stride);
    const linearSpeed =
      normalX * (motions[b + MotionField.VelocityX] - motions[a + MotionField.VelocityX]) +
      normalY * (motions[b + MotionField.VelocityY] - motions[a + MotionField.VelocityY]);

    let tangentArmB = 0;
    for (let point = 0; point < 2; point++) {
      const anchorX = contacts[contact + ContactField.Anchor1X + 2 * point];
      const anchorY = contacts[contact + ContactField.Anchor1Y + 2 * point];
      const armB = anchorX * normalY - anchorY * normalX;
      const armA = armB + offsetX * normalY - offsetY * normalX;
      const isPresent = pairs[pair + PairField.Feature1 + point] !== NO_FEATURE;
      const row = constraint + ConstraintField.Row1 + point * RowField.Stride;
      constraints[row + RowField.ArmA] = armA;
      constraints[row + RowField.ArmB] = armB;
      constraints[row + RowField.Mass] = isPresent
        ? 1 / (inverseMass + inverseInertiaA * armA * armA + inverseInertiaB * armB * armB)
        : 0;
      constraints[row + RowField.Impulse] = contacts[contact + ContactField.NormalImpulse1 + point];
      constraints[row + RowField.Total] = 0;
      constraints[row + RowField.Separation] = contacts[contact + ContactField.Separation1 + point];
      const approach = armA * motions[a + MotionField.Spin] - armB * motions[b + MotionField.Spin] - linearSpeed;
      coldData[cold + ColdField.Approach1 + point] = isPresent ? approach : 0;
      tangentArmB += (anchorX * normalX + anchorY * normalY) / 2;
    }

    // The tangent is the normal turned anticlockwise, so r × tangent = r · normal.
    const tangentArmA = tangentArmB + offsetX * normalX + offsetY * normalY;
    const row = constraint + ConstraintField.TangentRow;
    constraints[row + RowField.ArmA] = tangentArmA;
    constraints[row + RowField.ArmB] = tangentArmB;
    constraints[row + RowField.Mass] =
      1 / (inverseMass + inverseInertiaA * tangentArmA * tangentArmA + inverseInertiaB * tangentArmB * tangentArmB);
    constraints[row + RowField.Impulse] = contacts[contact + ContactField.TangentImpulse];
    constraints[row + RowField.Total] = 0;

    const slide =
      surfaceSpeed +
      normalX * (motions[b + MotionField.VelocityY] - motions[a + MotionField.VelocityY]) -
      normalY * (motions[b + MotionField.VelocityX] - motions[a + MotionField.VelocityX]) +
      tangentArmB * motions[b + MotionField.Spin] -
      tangentArmA * motions[a + MotionField.Spin];
    const isStuck = Math.abs(slide) < STICK_SPEED * plan.unit;
    constraints[constraint + ConstraintField.Friction] =
      given?.friction ?? mixFriction(colliders, colliderA, colliderB, isStuck);
  }
}

/** Hands the impulses back to the pair list, for the next step to start from. */
export function storeImpulses(
  { links, constraints, constraintCount }: SolverState,
  { contacts }: PairList,
  plan: StepPlan,
): void {
  for (let constraintIndex = 0; constraintIndex < constraintCount; constraintIndex++) {
    const contact = links[constraintIndex * LinkField.Stride + LinkField.Pair] * ContactField.Stride;
    for (let row = 0; row < 3; row++) {
      const impulse =
        constraints[
          constraintIndex * ConstraintField.Stride + ConstraintField.Row1 + row * RowField.Stride + RowField.Impulse
        ];
      const at = contact + ContactField.NormalImpulse1 + row;
      contacts[at] = plan.keep(contacts[at], impulse);
    }
  }
}
