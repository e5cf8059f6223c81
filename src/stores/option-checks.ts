import { BODY_COLUMNS, BODY_INFO_COLUMNS } from "../../model/body-columns.ts";
import { MAX_SLOTS } from "../../model/constants.ts";
import { FIXTURE_COLUMNS } from "../../model/fixture-columns.ts";
import { aabb } from "../geometry/placed.ts";
import {
  anything,
  between,
  boolean,
  type Check,
  direction,
  invalid,
  listOf,
  nonNegative,
  oneOf,
  positive,
  real,
  reals,
  text,
  vector,
  wholeBetween,
} from "../input/checks.ts";
import { type Checked, options } from "../input/options.ts";
import { shape } from "../shapes/shape-value.ts";
import { checksOf } from "./column-options.ts";

/** Shorter steps than this are below what f32 can carry through the solver, s. */
export const MIN_STEP = 1e-7;
export const MAX_STEP = 1000;

const device: Check<GPUDevice> = (value, name) => {
  if (typeof value === "object" && value !== null && "createComputePipelineAsync" in value) return value as GPUDevice;
  throw invalid(name, value, "a GPUDevice, from await adapter.requestDevice()");
};

export const sharedWorldChecks = {
  gravity: vector,
  timeStep: between(MIN_STEP, MAX_STEP),
  substeps: wholeBetween(1, 64),
  allowSleep: boolean,
  restitutionThreshold: nonNegative,
  hitThreshold: nonNegative,
  continuous: boolean,
  trackContacts: boolean,
  profile: boolean,
  maxSpeed: positive,
  capacity: options({ bodies: wholeBetween(0, MAX_SLOTS), contacts: wholeBetween(0, 8 * MAX_SLOTS) }),
  readBack: boolean,
  unitsPerMeter: between(1e-3, 1e4),
  autoClearForces: boolean,
  bounds: aabb,
};
export const hostChecks = { backend: oneOf("auto", "gpu", "cpu"), device, readBack: boolean, profile: boolean };
export const worldChecks = { ...sharedWorldChecks, ...hostChecks };

const signedOrUnsigned = wholeBetween(-(2 ** 31), 2 ** 32 - 1);
/** Takes -1 and ~bit too, and gives the unsigned value. */
export const bits: Check<number> = (value, name) => signedOrUnsigned(value, name) >>> 0;

const MAX_MASS = 1e18;
const massLike = between(1 / MAX_MASS, MAX_MASS);

export const bodyChecks = {
  type: oneOf("static", "kinematic", "dynamic"),
  angle: real,
  linearVelocity: vector,
  angularVelocity: real,
  ...checksOf(BODY_COLUMNS),
  ...checksOf(BODY_INFO_COLUMNS),
  awake: boolean,
  mass: massLike,
  inertia: (value: unknown, name: string) => (value === 0 ? 0 : massLike(value, name)),
  label: text,
  userData: anything,
};

export const materialChecks = {
  ...checksOf(FIXTURE_COLUMNS),
  filter: options({ category: bits, mask: bits, group: wholeBetween(-(2 ** 31), 2 ** 31 - 1) }),
  oneWay: direction,
};

export type WorldSettings = Checked<typeof worldChecks>;
export type BodySettings = Checked<typeof bodyChecks>;
export type Material = Checked<typeof materialChecks>;

export const worldOptions = options(worldChecks);
export const cpuWorldOptions = options({ ...sharedWorldChecks, backend: oneOf("auto", "cpu") });
export const bodyOptions = options({
  ...bodyChecks,
  ...materialChecks,
  position: vector,
  shape,
  shapes: listOf(shape),
});
export const fixtureOptions = options({ ...materialChecks, shape, enabled: boolean, userData: anything });
export const batchOptions = options({
  ...bodyChecks,
  ...materialChecks,
  positions: reals,
  angles: reals,
  linearVelocities: reals,
  shape: (value: unknown, name: string) => (Array.isArray(value) ? listOf(shape)(value, name) : [shape(value, name)]),
  shapeIndices: reals,
  scales: reals,
});
