// A joint's properties as a row of numbers, with NaN for what it lacks.

import type { JointType } from "../api/joints.ts";
import { vector } from "../input/checks.ts";
import { KINDS, type Values } from "../joints/kinds.ts";

export const JOINT_TYPES: readonly JointType[] = [
  "distance",
  "revolute",
  "prismatic",
  "wheel",
  "weld",
  "rope",
  "pulley",
  "gear",
  "friction",
  "motor",
  "mouse",
];

const XY = ["x", "y"];
const SPRING = ["hertz", "dampingRatio"];
const NUMBERS = [
  "collideConnected",
  "breakForce",
  "breakTorque",
  "referenceAngle",
  "target",
  "length",
  "maxLength",
  "ratio",
  "angularOffset",
  "maxForce",
  "maxTorque",
];
const PARTS = Object.entries({
  localAnchorA: XY,
  localAnchorB: XY,
  localAxis: XY,
  target: XY,
  groundAnchorA: XY,
  groundAnchorB: XY,
  linearOffset: XY,
  limit: ["lower", "upper"],
  motor: ["speed", "maxForce", "maxTorque"],
  spring: [...SPRING, "target"],
  linearSpring: SPRING,
  angularSpring: SPRING,
});
/** The columns of a row. */
export const VALUE_NAMES = [
  ...NUMBERS,
  ...PARTS.flatMap(([key, members]) => members.map((member) => `${key}.${member}`)),
];

type Loose = Record<string, unknown>;

/** A change of any of these replaces a joint's values, so each is written out once. */
const written = new WeakMap<Values, Float64Array>();

export function rowOfValues(values: Values): Float64Array {
  let rows = written.get(values);
  if (rows) return rows;
  written.set(values, (rows = new Float64Array(VALUE_NAMES.length)));
  let at = 0;
  for (const key of NUMBERS) {
    const value = (values as unknown as Loose)[key];
    rows[at++] = typeof value === "object" ? NaN : Number(value);
  }
  for (const [key, members] of PARTS) {
    const part = (values as unknown as Loose)[key];
    for (const member of members) rows[at++] = typeof part === "object" ? Number((part as Loose)[member]) : NaN;
  }
  return rows;
}

/** A saved joint's options, checked as a caller's are. */
export function readValues(type: JointType, rows: Float64Array, start: number): Values {
  const given: Loose = { label: "" };
  let at = start;
  for (const key of NUMBERS) if (!Number.isNaN(rows[at++])) given[key] = rows[at - 1];
  for (const [key, members] of PARTS) {
    const part: Loose = {};
    for (const member of members) if (!Number.isNaN(rows[at++])) (given[key] = part)[member] = rows[at - 1];
  }
  given.collideConnected = given.collideConnected === 1;
  const values: Loose = {};
  const checks = { localAnchorA: vector, localAnchorB: vector, ...KINDS[type].properties };
  for (const [key, check] of Object.entries(checks)) values[key] = check(given[key], key);
  return values as unknown as Values;
}
