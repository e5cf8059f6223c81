// Fills in the report of a contact.

import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import { GHOST, KEPT_BOTH, NO_FEATURE } from "../constants.ts";
import { centerX, centerY } from "../model/center.ts";
import { BodyField } from "../model/fields.ts";
import type { Model } from "../model/model.ts";
import type { Manifold } from "../narrow-phase/manifold.ts";
import { ConstraintField, MemoField, RowField, type SolverState } from "../solver/state.ts";
import { ReportField, type Reports } from "./reports.ts";

/** Adds a report with no points, and returns the start of its row. */
export function describeBare(reports: Reports, kinds: number, pairs: Int32Array, pair: number): number {
  const flags = kinds | pairs[pair + PairField.Flags];
  return reports.add(flags, pairs[pair + PairField.ColliderA], pairs[pair + PairField.ColliderB]);
}

/** Adds a report with the manifold that the pair list holds, and returns the start of its row. */
export function describeStored(reports: Reports, kinds: number, { pairs, contacts }: PairList, index: number): number {
  const pair = index * PairField.Stride;
  const contact = index * ContactField.Stride;
  const row = describeBare(reports, kinds, pairs, pair);
  const { rows } = reports;
  for (let i = 0; i < 2; i++) {
    const base = contacts[contact + ContactField.BaseX + i];
    rows[row + ReportField.NormalX + i] = contacts[contact + ContactField.NormalX + i];
    rows[row + ReportField.Point1X + i] = base + contacts[contact + ContactField.Anchor1X + i];
    rows[row + ReportField.Point2X + i] = base + contacts[contact + ContactField.Anchor2X + i];
    rows[row + ReportField.Feature1 + i] = pairs[pair + PairField.Feature1 + i];
    rows[row + ReportField.Removed1 + i] = (pairs[pair + PairField.Removed] >> (16 * i)) & NO_FEATURE;
    rows[row + ReportField.Separation1 + i] = contacts[contact + ContactField.Separation1 + i];
  }
  return row;
}

/** Adds what the constraint at `place` did to the report whose row starts at `row`. */
export function describeSolution({ rows }: Reports, row: number, state: SolverState, place: number): void {
  const totals = place * ConstraintField.Stride + ConstraintField.Row1 + RowField.Total;
  for (let i = 0; i < 3; i++) rows[row + ReportField.Impulse1 + i] = state.constraints[totals + i * RowField.Stride];
  rows[row + ReportField.Approach1] = state.memos[place * MemoField.Stride + MemoField.Approach1];
  rows[row + ReportField.Approach2] = state.memos[place * MemoField.Stride + MemoField.Approach2];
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
  const row = describeBare(reports, kinds | KEPT_BOTH, pairs, pair);
  const { rows } = reports;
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
