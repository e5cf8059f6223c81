import { mixMaterials, prepareContact, storeContact } from "virtual:equations";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { AHEAD, GHOST, NO_FEATURE } from "../../model/constants.ts";
import { MaterialField } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import type { Hooks } from "../narrow-phase/hooks.ts";
import { ColdField, constraintAt, HAS_TWO, LinkField, MotionField, type SolverState } from "./state.ts";

const material = new Float64Array(MaterialField.Stride);

/**
 * Gives a pair's contact its place among the constraints, and returns that. Each colour has a run for contacts of one point
 * and a run for those of two, and `cursors` hold both ends of what is free in each. Contacts that bear a load fill it from the
 * start and the rest from the end. So neighbours are alike, and an iteration's branches are predictable.
 */
function link({ links, cursors }: SolverState, { pairs, contacts }: PairList, index: number): number {
  const pair = index * PairField.Stride;
  const impulses = index * ContactField.Stride + ContactField.NormalImpulse1;
  const hasTwo = pairs[pair + PairField.Feature2] === NO_FEATURE ? 0 : HAS_TWO;
  const run = 4 * pairs[pair + PairField.Color] + 2 * hasTwo;
  const constraintIndex = contacts[impulses] + contacts[impulses + 1] > 0 ? cursors[run]++ : --cursors[run + 1];
  const at = constraintIndex * LinkField.Stride;
  links[at + LinkField.MotionA] = pairs[pair + PairField.BodyA] * MotionField.Stride;
  links[at + LinkField.MotionB] = pairs[pair + PairField.BodyB] * MotionField.Stride;
  links[at + LinkField.Pair] = index;
  links[at + LinkField.Flags] = (pairs[pair + PairField.Flags] & AHEAD) | hasTwo;
  return (pairs[pair + PairField.ConstraintIndex] = constraintIndex);
}

/** Turns each contact into a constraint. */
export function prepareConstraints(
  model: Model,
  list: PairList,
  plan: StepPlan,
  state: SolverState,
  { materials }: Hooks,
): void {
  const { pairs, contacts } = list;
  const { constraints, motions, coldData } = state;
  const bodies = model.bodies.rows;
  const colliders = model.colliders.rows;
  for (let i = 0; i < list.liveCount; i++) {
    const index = list.live[i];
    const pair = index * PairField.Stride;
    if (pairs[pair + PairField.Color] >= GHOST) continue;
    const constraintIndex = link(state, list, index);
    const colliderA = pairs[pair + PairField.ColliderA] * ColliderField.Stride;
    const colliderB = pairs[pair + PairField.ColliderB] * ColliderField.Stride;
    mixMaterials(material, 0, colliders, colliderA, colliders, colliderB, plan);
    const given = materials.size > 0 ? materials.get(index) : undefined;
    if (given?.friction !== undefined)
      material[MaterialField.Friction] = material[MaterialField.StaticFriction] = given.friction;
    if (given) material[MaterialField.Restitution] = given.restitution;
    if (given) material[MaterialField.SurfaceSpeed] = given.surfaceSpeed;
    const a = pairs[pair + PairField.BodyA];
    const b = pairs[pair + PairField.BodyB];
    // prettier-ignore
    prepareContact(
      constraints, constraintAt(constraintIndex), coldData, constraintIndex * ColdField.Stride,
      contacts, index * ContactField.Stride, material, 0,
      bodies, a * BodyField.Stride, bodies, b * BodyField.Stride,
      motions, a * MotionField.Stride, motions, b * MotionField.Stride,
      pairs[pair + PairField.Feature2] !== NO_FEATURE, (pairs[pair + PairField.Flags] & AHEAD) !== 0, plan,
    );
  }
}

/** Hands the impulses back to the pair list, for the next step to start from. */
export function storeImpulses(
  { links, constraints, constraintCount }: SolverState,
  { contacts }: PairList,
  plan: StepPlan,
): void {
  for (let index = 0; index < constraintCount; index++) {
    const contact = links[index * LinkField.Stride + LinkField.Pair] * ContactField.Stride;
    storeContact(contacts, contact, constraints, constraintAt(index), plan.startWeight === 0, plan);
  }
}
