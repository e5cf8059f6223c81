// One iteration of one contact, with its stages in turn.

import type { Motion } from "../motion.ts";
import type { Plan } from "../plan.ts";
import { type Approaches, type Constraint, hasTwoPoints } from "./constraint.ts";
import { applyContact, solveFriction } from "./friction.ts";
import { overshoot, solvePoints } from "./normal.ts";
import { emptyWork, gaugeContact, noteApproaches, type Work } from "./work.ts";

/** All the stages after the first. */
export function actOnContact(
  work: Work,
  contact: Constraint,
  a: Motion,
  b: Motion,
  useBias: boolean,
  plan: Plan,
): void {
  solvePoints(work, contact, hasTwoPoints(contact), useBias, plan);
  overshoot(work, contact, hasTwoPoints(contact), useBias, plan);
  solveFriction(work, contact, hasTwoPoints(contact));
  applyContact(work, contact, a, b, hasTwoPoints(contact));
}

export function solveContact(
  contact: Constraint,
  approaches: Approaches,
  a: Motion,
  b: Motion,
  isAhead: boolean,
  useBias: boolean,
  plan: Plan,
): void {
  const work = emptyWork();
  if (!gaugeContact(work, contact, a, b, hasTwoPoints(contact), plan)) return;
  noteApproaches(approaches, work, contact, isAhead);
  actOnContact(work, contact, a, b, useBias, plan);
}
