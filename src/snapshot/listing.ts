// The contacts of the last step, as `world.contacts` and `stats` show them.

import { subtract } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import { keyOfPair } from "../../model/pair-key.ts";
import { type Listing, ReportField, Reports } from "../../model/reports.ts";
import { ZERO } from "../input/vec2.ts";
import { count, type Read } from "./item.ts";
import { anyPoint, type SnapshotData } from "./snapshot-data.ts";

export interface LastContacts {
  readonly contactCount: number;
  /** Only if they are tracked. */
  readonly listing: Omit<Listing, "tick"> | undefined;
}

/** Orders rows by the two colliders at `field`. A list's own order depends on its past, and worlds that agree must save alike. */
export function orderOf(rows: Int32Array | Float64Array, length: number, stride: number, field: number): number[] {
  const keys = new Float64Array(length).map((_, i) =>
    keyOfPair(rows[i * stride + field], rows[i * stride + field + 1]),
  );
  return [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
}

export function encodeContacts({ contactCount, listing }: LastContacts, { header, contacts }: SnapshotData): void {
  const { reports = new Reports(), origin } = listing ?? {};
  for (const index of orderOf(reports.rows, reports.count, ReportField.Stride, ReportField.A))
    contacts.append(reports.rows.subarray(index * ReportField.Stride, (index + 1) * ReportField.Stride));
  // The shift is how far the origin has moved since they were listed.
  Object.assign(header, { contactCount, contactShift: origin ? subtract(header.origin!, origin) : ZERO });
}

export function decodeContacts({ header, contacts }: SnapshotData, read: Read, model: Model): LastContacts {
  const origin = subtract(header.origin ?? model.origin, read("contactShift", anyPoint));
  const reports = Object.assign(new Reports(), { rows: contacts.rows, count: contacts.count });
  return { contactCount: read("contactCount", count), listing: { reports, origin } };
}
