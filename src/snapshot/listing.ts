// Moves the list of contacts into snapshot data, and out of one.

import { subtract } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import { keyOfPair } from "../../model/pair-key.ts";
import { type Listing, ReportField, Reports } from "../../model/reports.ts";
import { emptyGrid, type SnapshotData } from "./snapshot-data.ts";

/** Orders rows by the two colliders at `field`. A list's own order depends on its past, and worlds that agree must save alike. */
export function orderOf(rows: Int32Array | Float64Array, count: number, stride: number, field: number): number[] {
  const keys = Float64Array.from({ length: count }, (_, i) =>
    keyOfPair(rows[i * stride + field], rows[i * stride + field + 1]),
  );
  return [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
}

export function captureListing(
  snapshotData: SnapshotData,
  { reports, origin }: Listing,
  originNow: Model["origin"],
): void {
  const { rows } = (snapshotData.contacts = emptyGrid(reports.count, ReportField.Stride));
  orderOf(reports.rows, reports.count, ReportField.Stride, ReportField.A).forEach((index, i) => {
    for (let field = 0; field < ReportField.Stride; field++)
      rows[i * ReportField.Stride + field] = reports.rows[index * ReportField.Stride + field];
  });
  snapshotData.header.contactShift = subtract(originNow, origin);
}

export function listingOf({ contacts, header }: SnapshotData, { tick, origin }: Model): Listing {
  return { reports: Object.assign(new Reports(), contacts), tick, origin: subtract(origin, header.contactShift) };
}
