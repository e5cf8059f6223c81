// What each type of joint takes, and how that is checked.

import type { ForceMotor, JointType, Limit, TargetedSpring, TorqueMotor } from "../api/joints.ts";
import {
  anything,
  between,
  boolean,
  type Check,
  direction,
  invalid,
  nonNegative,
  oneOf,
  real,
  text,
  vector,
} from "../input/checks.ts";
import { options } from "../input/options.ts";
import type { Vec2 } from "../input/vec2.ts";

/** Every property that a joint of any type can have. */
export interface Values {
  collideConnected: boolean;
  breakForce: number;
  breakTorque: number;
  label: string;
  userData?: unknown;
  localAnchorA: Vec2;
  localAnchorB: Vec2;
  localAxis?: Vec2;
  referenceAngle?: number;
  limit?: Limit;
  motor?: TorqueMotor | ForceMotor;
  spring?: TargetedSpring;
  linearSpring?: TargetedSpring;
  angularSpring?: TargetedSpring;
  target?: number | Vec2;
  length?: number;
  maxLength?: number;
  ratio?: number;
  groundAnchorA?: Vec2;
  groundAnchorB?: Vec2;
  linearOffset?: Vec2;
  angularOffset?: number;
  maxForce?: number;
  maxTorque?: number;
}

export type ReadOut =
  | "angle"
  | "translation"
  | "speed"
  | "motorForce"
  | "motorTorque"
  | "currentLength"
  | "lengthA"
  | "lengthB"
  | "jointA"
  | "jointB"
  | "body";

type Checks = Readonly<Record<string, Check<unknown>>>;

interface Kind {
  /** The options that only place it. */
  readonly placement: Checks;
  /** The options that are properties too. */
  readonly properties: { readonly [Key in keyof Values]?: Check<Values[Key]> };
  readonly readOuts: readonly ReadOut[];
}

const MAX_STRENGTH = 1e30;
const finiteStrength = between(0, MAX_STRENGTH);
const strength: Check<number> = (value, name) => (value === Infinity ? value : finiteStrength(value, name));

/** A part that `undefined` takes away. Its keys are checked, and those in `required` must be there. */
function part<T>(checks: Checks, ...required: string[]): Check<T | undefined> {
  const check = options(checks);
  return (value, name) => {
    if (value === undefined) return undefined;
    const checked = check(value, name);
    for (const key of required) checks[key](checked[key], `${name}.${key}`);
    return Object.freeze(checked) as T;
  };
}

const bound: Check<number> = (value, name) => (value === Infinity || value === -Infinity ? value : real(value, name));
const bounds = part<Limit>({ lower: bound, upper: bound }, "lower", "upper");
const limit: Check<Limit | undefined> = (value, name) => {
  const checked = bounds(value, name);
  if (!checked || (checked.lower <= checked.upper && checked.lower < Infinity && checked.upper > -Infinity))
    return checked;
  throw invalid(`${name}.lower`, checked.lower, `a number up to ${name}.upper, which is ${checked.upper}`);
};
const springChecks = { hertz: between(0, 1e6), dampingRatio: between(0, 1e6) };
const spring = part<TargetedSpring>(springChecks, "hertz");
const targeted = { spring: part<TargetedSpring>({ ...springChecks, target: real }, "hertz"), target: real };
const torqueMotor = part<TorqueMotor>({ speed: real, maxTorque: strength }, "speed", "maxTorque");
const forceMotor = part<ForceMotor>({ speed: real, maxForce: strength }, "speed", "maxForce");
const someOfTorqueMotor = options({ speed: real, maxTorque: strength });
const someOfForceMotor = options({ speed: real, maxForce: strength });

/** Checks a change to a motor that a joint has. */
export const motorChange = (motor: TorqueMotor | ForceMotor, value: unknown, name: string): Partial<ForceMotor> =>
  ("maxForce" in motor ? someOfForceMotor : someOfTorqueMotor)(value, name);

const common = {
  collideConnected: boolean,
  breakForce: strength,
  breakTorque: strength,
  label: text,
  userData: anything,
};
const anchored = { ...common, localAnchorA: vector, localAnchorB: vector };
const angled = { ...anchored, referenceAngle: real };
const sliding = { ...angled, localAxis: direction, limit };
const strengths = { maxForce: strength, maxTorque: strength };
const twoBodies = { bodyA: anything, bodyB: anything };
const oneAnchor = { ...twoBodies, anchor: vector };
const twoAnchors = { ...twoBodies, anchorA: vector, anchorB: vector };
const spanning = ["currentLength", "motorForce"] as const;

export const KINDS: Readonly<Record<JointType, Kind>> = {
  distance: {
    placement: twoAnchors,
    properties: { ...anchored, length: nonNegative, spring, limit, motor: forceMotor },
    readOuts: spanning,
  },
  revolute: {
    placement: oneAnchor,
    properties: { ...angled, ...targeted, limit, motor: torqueMotor },
    readOuts: ["angle", "speed", "motorTorque"],
  },
  prismatic: {
    placement: { ...oneAnchor, axis: direction },
    properties: { ...sliding, ...targeted, motor: forceMotor },
    readOuts: ["translation", "speed", "motorForce"],
  },
  wheel: {
    placement: { ...oneAnchor, axis: direction },
    properties: { ...sliding, spring, motor: torqueMotor },
    readOuts: ["angle", "translation", "speed", "motorTorque"],
  },
  weld: { placement: oneAnchor, properties: { ...angled, linearSpring: spring, angularSpring: spring }, readOuts: [] },
  rope: {
    placement: twoAnchors,
    properties: { ...anchored, maxLength: nonNegative, motor: forceMotor },
    readOuts: spanning,
  },
  pulley: {
    placement: twoAnchors,
    properties: {
      ...anchored,
      groundAnchorA: vector,
      groundAnchorB: vector,
      ratio: between(1e-6, 1e6),
      length: nonNegative,
    },
    readOuts: ["lengthA", "lengthB"],
  },
  gear: {
    placement: { jointA: anything, jointB: anything },
    properties: { ...common, ratio: between(-1e6, 1e6) },
    readOuts: ["jointA", "jointB"],
  },
  friction: { placement: oneAnchor, properties: { ...anchored, ...strengths }, readOuts: [] },
  motor: {
    placement: twoBodies,
    properties: { ...common, ...strengths, linearOffset: vector, angularOffset: real },
    readOuts: [],
  },
  mouse: {
    placement: { body: anything },
    properties: { ...common, target: vector, maxForce: strength, spring, localAnchorB: vector },
    readOuts: ["body"],
  },
};

/** A snapshot has a type's place in this list, so a new one goes last. */
export const JOINT_TYPES = Object.keys(KINDS) as JointType[];
export const jointType: Check<JointType> = oneOf(...JOINT_TYPES);
