import { MAX_SLOTS } from "../../model/constants.ts";
import {
  BARRIER,
  COLOR_MIXING,
  ELASTIC,
  MAX_PARTICLE_SUBSTEPS,
  POWDER,
  REACTIVE,
  REPULSIVE,
  SPRING,
  STATIC_PRESSURE,
  TENSILE,
  VISCOUS,
  WALL,
} from "../../model/particles/constants.ts";
import type { Filter } from "../api/bodies.ts";
import {
  anything,
  between,
  boolean,
  type Check,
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
import { materialChecks } from "../stores/option-checks.ts";
import type { Behavior, ParticleSystemOptions } from "./api.ts";

const FLAGS: Readonly<Record<Behavior, number>> = {
  water: 0,
  wall: WALL,
  spring: SPRING,
  elastic: ELASTIC,
  viscous: VISCOUS,
  powder: POWDER,
  tensile: TENSILE,
  colorMixing: COLOR_MIXING,
  barrier: BARRIER,
  staticPressure: STATIC_PRESSURE,
  reactive: REACTIVE,
  repulsive: REPULSIVE,
};
const BEHAVIORS = Object.keys(FLAGS) as Behavior[];
const behaviorList = listOf(oneOf(...BEHAVIORS));

export function behaviorsOf(flags: number): readonly Behavior[] {
  const found = BEHAVIORS.filter((behavior) => flags & FLAGS[behavior]);
  return Object.freeze(found.length > 0 ? found : ["water"]);
}

const share = between(0, 1);
const orInfinity =
  (check: Check<number>): Check<number> =>
  (value, name) =>
    value === Infinity ? value : check(value, name);

/** The options of a system that are properties too. */
export const tunables = {
  density: positive,
  damping: share,
  gravityScale: real,
  pressureStrength: share,
  viscousStrength: share,
  springStrength: share,
  elasticStrength: share,
  powderStrength: share,
  tensileStrength: share,
  repulsiveStrength: share,
  ejectionStrength: share,
  colorMixingStrength: share,
  substeps: (value: unknown, name: string) =>
    value === undefined ? value : wholeBetween(1, MAX_PARTICLE_SUBSTEPS)(value, name),
  maxCount: orInfinity(wholeBetween(1, MAX_SLOTS)),
  paused: boolean,
  forces: boolean,
  sensors: boolean,
  filter: materialChecks.filter,
  label: text,
  userData: anything,
};

const systemOptions = options({ ...tunables, radius: between(1e-4, 1e6) });

export type SystemSettings = Required<Omit<ParticleSystemOptions, "filter" | "substeps">> & {
  filter: Filter;
  substeps: number | undefined;
};

/** `unit` is the length of a metre. */
export function systemSettings(value: unknown, name: string, unit: number): SystemSettings {
  const { radius, filter, ...given } = systemOptions(value, name);
  if (radius === undefined) throw invalid(`${name}.radius`, radius, "the radius of a particle");
  return {
    radius,
    density: 1 / (unit * unit),
    damping: 1,
    gravityScale: 1,
    pressureStrength: 0.05,
    viscousStrength: 0.25,
    springStrength: 1,
    elasticStrength: 1,
    powderStrength: 0.25,
    tensileStrength: 0.1,
    repulsiveStrength: 0.25,
    ejectionStrength: 0.5,
    colorMixingStrength: 0.5,
    substeps: undefined,
    maxCount: Infinity,
    paused: false,
    forces: false,
    sensors: false,
    filter: Object.freeze({ category: 1, mask: 0xffffffff, group: 0, ...filter }),
    label: "",
    userData: undefined,
    ...given,
  };
}

/** Gives x, y pairs. */
const points: Check<ArrayLike<number>> = (value, name) => {
  if (Array.isArray(value) && typeof value[0] === "object")
    return listOf(vector)(value, name).flatMap(({ x, y }) => [x, y]);
  if (reals(value, name).length % 2 === 0) return value as ArrayLike<number>;
  throw invalid(name, value, "an x and a y for each particle");
};

export const particleChecks = {
  position: vector,
  velocity: vector,
  /** Gives flags. */
  behaviors: (value: unknown, name: string) => behaviorList(value, name).reduce((all, one) => all | FLAGS[one], 0),
  color: wholeBetween(0, 0xffffff),
  lifetime: orInfinity(nonNegative),
  userData: anything,
};
export type ParticleSettings = Checked<typeof particleChecks>;

export const particleOptions = options(particleChecks);
export const groupOptions = options({
  ...particleChecks,
  shape,
  points,
  angle: real,
  angularVelocity: real,
  solid: boolean,
  rigid: boolean,
  label: text,
});
