// Fills in the report of a pair from the pair list.

import { NO_FEATURE } from "../../model/constants.ts";
import { ReportField, type Reports } from "../../model/reports.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";

/** Adds a report with no points, and returns the start of its row. */
export function describeBare(reports: Reports, kinds: number, pairs: Int32Array, pair: number): number {
  const flags = pairs[pair + PairField.Flags];
  return reports.add(kinds, pairs[pair + PairField.ColliderA], pairs[pair + PairField.ColliderB], flags);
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
