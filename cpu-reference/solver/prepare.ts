import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  AHEAD,
  GHOST,
  NO_FEATURE,
  PATCH_DEPTH,
  PATCH_SLOPE,
  SHOCK_RATIO,
  SKIM_SPEED,
  STICK_SPEED,
} from "../../model/constants.ts";
import { mixFriction, mixRestitution, mixRollingArm, mixSurfaceSpeed } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import {
  ColdField,
  constraintAt,
  ConstraintField,
  INDEX_MASK,
  LinkField,
  MotionField,
  RowField,
  SKIMS,
  type SolverState,
} from "./state.ts";

/**
 * Turns each contact into a constraint. Each colour has a run for contacts of one point and a run for those of two, and
 * `cursors` hold both ends of what is free in each. Contacts that bear a load fill it from the start and the rest from
 * the end. So neighbours are alike, and an iteration's branches are predictable.
 *
 * Grains that a load presses together at one point meet in a patch, which bears a torque as Hertz's does. Without it
 * they would rock for ever, since a normal is fixed for a step. Its size follows the depth that the load explains.
 */
export function prepareConstraints(
  model: Model,
  list: PairList,
  plan: StepPlan,
  state: SolverState,
  { materials }: Hooks,
): void {
  const { pairs, contacts } = list;
  const { links, constraints, motions, coldData, cursors } = state;
  const bodies = model.bodies.rows;
  const colliders = model.colliders.rows;
  const { compliance } = plan.softness;
  const patchDepth = PATCH_DEPTH * plan.unit;

  for (let i = 0; i < list.liveCount; i++) {
    const index = list.live[i];
    const pair = (index * PairField.Stride) & INDEX_MASK;
    const color = pairs[pair + PairField.Color];
    if (color >= GHOST) continue;
    const contact = (index * ContactField.Stride) & INDEX_MASK;
    const borne = contacts[contact + ContactField.NormalImpulse1] + contacts[contact + ContactField.NormalImpulse2];
    const run = 4 * color + (pairs[pair + PairField.Feature2] === NO_FEATURE ? 0 : 2);
    const constraintIndex = borne > 0 ? cursors[run]++ : --cursors[run + 1];
    const constraint = constraintAt(constraintIndex);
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

    const partsA = state.partsOf(constraintIndex, a);
    const partsB = state.partsOf(constraintIndex, b);
    const inverseMassA = motions[a + MotionField.InverseMass];
    const inverseMassB = motions[b + MotionField.InverseMass];
    const inverseMass = partsA * inverseMassA + partsB * inverseMassB;
    const inverseInertiaA = partsA * motions[a + MotionField.InverseInertia];
    const inverseInertiaB = partsB * motions[b + MotionField.InverseInertia];
    constraints[constraint + ConstraintField.ShockLevel] = SHOCK_RATIO * borne;

    let offsetX = centerX(bodies, slotB * BodyField.Stride) - centerX(bodies, slotA * BodyField.Stride);
    let offsetY = centerY(bodies, slotB * BodyField.Stride) - centerY(bodies, slotA * BodyField.Stride);
    const isAhead = (pairs[pair + PairField.Flags] & AHEAD) !== 0;
    if (isAhead) {
      offsetX += contacts[contact + ContactField.LeadX];
      offsetY += contacts[contact + ContactField.LeadY];
    }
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
    constraints[row + RowField.Impulse] = borne > 0 ? contacts[contact + ContactField.TangentImpulse] : 0;
    constraints[row + RowField.Total] = 0;

    const passing =
      normalX * (motions[b + MotionField.VelocityY] - motions[a + MotionField.VelocityY]) -
      normalY * (motions[b + MotionField.VelocityX] - motions[a + MotionField.VelocityX]);
    const skims =
      inverseMassA * inverseMassB === 0 && Math.abs(passing) > Math.max(SKIM_SPEED * plan.unit, -2 * linearSpeed);
    links[constraintIndex * LinkField.Stride + LinkField.Flags] = (isAhead ? AHEAD : 0) | (skims ? SKIMS : 0);
    const slide =
      surfaceSpeed +
      passing +
      tangentArmB * motions[b + MotionField.Spin] -
      tangentArmA * motions[a + MotionField.Spin];
    const isStuck = Math.abs(slide) < STICK_SPEED * plan.unit;
    const friction = given?.friction ?? mixFriction(colliders, colliderA, colliderB, isStuck);
    constraints[constraint + ConstraintField.Friction] = friction;

    let rollingArm = mixRollingArm(colliders, colliderA, colliderB);
    const depth = Math.min(
      borne * compliance * (inverseMassA + inverseMassB),
      -contacts[contact + ContactField.Separation1],
    );
    if (depth > patchDepth && inverseMassA * inverseMassB > 0 && pairs[pair + PairField.Feature2] === NO_FEATURE) {
      rollingArm += PATCH_SLOPE * Math.min(friction, 1) * (depth - patchDepth);
    }
    constraints[constraint + ConstraintField.RollingArm] = rollingArm;
    constraints[constraint + ConstraintField.RollingImpulse] =
      rollingArm > 0 && borne > 0 ? contacts[contact + ContactField.RollingImpulse] : 0;
  }
}
