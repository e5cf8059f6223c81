// Fills in the report of a contact.

import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { GHOST, KEPT_BOTH } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { ReportField, type Reports } from "../../model/reports.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import { describeBare } from "../narrow-phase/describe-pair.ts";
import type { Manifold } from "../narrow-phase/manifold.ts";
import { ColdField, constraintAt, ConstraintField, RowField, type SolverState } from "../solver/state.ts";

/** Adds what the constraint at `constraintIndex` did to the report whose row starts at `row`. */
export function describeSolution({ rows }: Reports, row: number, state: SolverState, constraintIndex: number): void {
  const totals = constraintAt(constraintIndex) + ConstraintField.Row1 + RowField.Total;
  for (let i = 0; i < 3; i++) rows[row + ReportField.Impulse1 + i] = state.constraints[totals + i * RowField.Stride];
  rows[row + ReportField.Approach1] = state.coldData[constraintIndex * ColdField.Stride + ColdField.Approach1];
  rows[row + ReportField.Approach2] = state.coldData[constraintIndex * ColdField.Stride + ColdField.Approach2];
}

/** Adds a report of a dormant pair, from a manifold just made. It bears the load that it fell asleep with. */
export function describeDormant(
  reports: Reports,
  kinds: number,
  model: Model,
  { pairs, contacts }: PairList,
  index: number,
  manifold: Manifold,
  impulseScale: number,
): void {
  const pair = index * PairField.Stride;
  const row = describeBare(reports, kinds, pairs, pair);
  const { rows } = reports;
  rows[row + ReportField.Flags] |= KEPT_BOTH;
  const bodyB = pairs[pair + PairField.BodyB] * BodyField.Stride;
  rows[row + ReportField.NormalX] = manifold.normalX;
  rows[row + ReportField.NormalY] = manifold.normalY;
  for (let i = 0; i < manifold.count; i++) {
    const point = i === 0 ? manifold.point1 : manifold.point2;
    rows[row + ReportField.Point1X + 2 * i] = centerX(model.bodies.rows, bodyB) + point.x;
    rows[row + ReportField.Point1Y + 2 * i] = centerY(model.bodies.rows, bodyB) + point.y;
    rows[row + ReportField.Feature1 + i] = point.feature;
    rows[row + ReportField.Separation1 + i] = point.separation;
  }
  for (let i = 0; i < 3 && pairs[pair + PairField.Color] < GHOST; i++) {
    const impulse = contacts[index * ContactField.Stride + ContactField.NormalImpulse1 + i];
    rows[row + ReportField.Impulse1 + i] = impulseScale * impulse;
  }
}
