import { EXPLAINED_DEPTHS, SLOP } from "../../model/constants.ts";
import { type Motion, responseTo } from "../motion.ts";
import type { Plan } from "../plan.ts";
import { add3, clamp, dot3, scale3, subtract3, vec3 } from "../vectors.ts";
import { applyImpulses, type Constraint, gapOf, lengthUnitOf, type Row } from "./constraint.ts";
import { softnessOf, weighContact } from "./weigh.ts";

const depthOf = (contact: Constraint, row: Row, a: Motion, b: Motion, plan: Plan): number =>
  -gapOf(contact, row, a, b) - 0.5 * SLOP * lengthUnitOf(contact, plan);

/** How far a point lies beyond half the slop and well beyond its spring's depth, m. */
function excessOf(contact: Constraint, row: Row, a: Motion, b: Motion, plan: Plan): number {
  const explained = (row.impulse * softnessOf(a, b, plan).compliance) / row.mass;
  return row.mass > 0 ? clamp(depthOf(contact, row, a, b, plan) - EXPLAINED_DEPTHS * explained, 0, plan.maxPush) : 0;
}

/**
 * Moves two bodies out of the overlap that their contact's load does not explain, and gives them no speed. One push, at
 * the mean of the points weighted by their excesses, takes both out evenly.
 */
function projectOverlap(contact: Constraint, a: Motion, b: Motion, plan: Plan): void {
  const { normal, row1, row2 } = contact;
  const excess1 = excessOf(contact, row1, a, b, plan);
  const excess2 = excessOf(contact, row2, a, b, plan);
  if (!(excess1 + excess2 > 0)) return;
  const share = excess2 / (excess1 + excess2);
  const rowA = vec3(normal, row1.armA + share * (row2.armA - row1.armA));
  const rowB = vec3(normal, row1.armB + share * (row2.armB - row1.armB));
  const response = dot3(responseTo(a, rowA), rowA) + dot3(responseTo(b, rowB), rowB);
  const push = (excess1 + share * (excess2 - excess1)) / response;
  a.deltaPosition = subtract3(a.deltaPosition, scale3(responseTo(a, rowA), push));
  b.deltaPosition = add3(b.deltaPosition, scale3(responseTo(b, rowB), push));
}

const isDeep = (contact: Constraint, a: Motion, b: Motion, plan: Plan): boolean =>
  Math.max(depthOf(contact, contact.row1, a, b, plan), depthOf(contact, contact.row2, a, b, plan)) > 0;

export const needsWarmStart = (contact: Constraint, a: Motion, b: Motion, plan: Plan): boolean =>
  contact.startLoad > 0 || isDeep(contact, a, b, plan);

/** Projects a contact's overlap out, and applies the impulses that it ended the last step with. */
export function warmStart(contact: Constraint, a: Motion, b: Motion, plan: Plan): void {
  const { row1, row2, tangentRow } = contact;
  if (isDeep(contact, a, b, plan)) projectOverlap(contact, a, b, plan);
  const impulses = {
    push1: row1.impulse,
    push2: row2.impulse,
    drag: tangentRow.impulse,
    twist: contact.rollingImpulse,
  };
  applyImpulses(contact, impulses, a, b, true);
}

/** A step's first iteration on the CPU, which keeps the weights. */
export function startContact(contact: Constraint, a: Motion, b: Motion, hasTwo: boolean, plan: Plan): void {
  weighContact(contact, a, b, hasTwo, plan);
  warmStart(contact, a, b, plan);
}
