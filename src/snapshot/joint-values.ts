// A joint's properties as a row of numbers, with NaN for what it lacks.

import type { JointType } from "../api/joints.ts";
import { vector } from "../input/checks.ts";
import { KINDS, type Values } from "../joints/kinds.ts";

/** The columns of a row. Format version 1 has the first 37 in this order, so a new one goes last. */
export const VALUE_NAMES = `collideConnected breakForce breakTorque referenceAngle target length maxLength ratio
  angularOffset maxForce maxTorque localAnchorA.x localAnchorA.y localAnchorB.x localAnchorB.y localAxis.x localAxis.y
  target.x target.y groundAnchorA.x groundAnchorA.y groundAnchorB.x groundAnchorB.y linearOffset.x linearOffset.y
  limit.lower limit.upper motor.speed motor.maxForce motor.maxTorque spring.hertz spring.dampingRatio spring.target
  linearSpring.hertz linearSpring.dampingRatio angularSpring.hertz angularSpring.dampingRatio`.split(/\s+/);
const PATHS = VALUE_NAMES.map((name) => name.split(".") as [key: string, member?: string]);

type Loose = Record<string, unknown>;

/** A change of any of these replaces a joint's values, so each is written out once. */
const written = new WeakMap<Values, Float64Array>();

export function rowOfValues(values: Values): Float64Array {
  const numberAt = ([key, member]: (typeof PATHS)[number]): number => {
    const part = (values as unknown as Loose)[key];
    const value = member ? (part as Loose | undefined)?.[member] : part;
    return typeof value === "object" ? NaN : Number(value);
  };
  if (!written.has(values)) written.set(values, new Float64Array(PATHS.map(numberAt)));
  return written.get(values)!;
}

/** A saved joint's options, checked as a caller's are. */
export function readValues(type: JointType, row: Float64Array): Values {
  const given: Loose = { label: "" };
  PATHS.forEach(([key, member], i) => {
    if (!Number.isNaN(row[i])) given[key] = member ? { ...(given[key] as Loose), [member]: row[i] } : row[i];
  });
  given.collideConnected = given.collideConnected === 1;
  const checks = Object.entries({ localAnchorA: vector, localAnchorB: vector, ...KINDS[type].properties });
  return Object.fromEntries(checks.map(([key, check]) => [key, check(given[key], key)])) as unknown as Values;
}
