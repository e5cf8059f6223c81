import { add } from "../../model/math/vec2.ts";
import type { Body, BodyOptions, FixtureOptions } from "../api/bodies.ts";
import type { Composite } from "../api/composites.ts";
import type { Joint, JointOptions } from "../api/joints.ts";
import type { World } from "../api/world.ts";
import { type Check, vector } from "../input/checks.ts";
import { type Checked, options } from "../input/options.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { bodyChecks, materialChecks } from "../stores/option-checks.ts";
import { WorldHandle } from "../world/world.ts";
import { createComposite } from "./composite.ts";

/** What every builder takes. `label` and `userData` are the composite's, and the rest go to each of its bodies. */
export interface BuilderOptions extends Omit<BodyOptions, "angle">, Omit<FixtureOptions, "shape"> {}

const { angle: _angle, ...sharedBodyChecks } = bodyChecks;
const SHARED = { ...sharedBodyChecks, ...materialChecks, position: vector };

/** What a builder works with. Points are given from the builder's `position`. */
export interface Site {
  readonly unit: number;
  readonly at: (x: number, y: number) => Vec2;
  /** The caller's own options take the place of `defaults`. */
  readonly body: (own: BodyOptions & Partial<FixtureOptions>, defaults?: Partial<FixtureOptions>) => Body;
  readonly joint: (own: JointOptions) => Joint;
}

/** Checks a builder's options, and has it fill a composite. If it throws, nothing of it is left. */
export function build<T extends Record<string, Check<unknown>>>(
  name: string,
  world: World,
  settings: unknown,
  checks: T,
  fill: (own: Checked<T>, site: Site) => void,
): Composite {
  const { unit } = WorldHandle.registryOf(world, `${name}: world`).model;
  const given: Record<string, unknown> = options({ ...SHARED, ...checks })(settings, `${name}: options`);
  const entries = Object.entries(given).filter(([key]) => !(key in checks));
  const { position = ZERO, label, userData, ...shared } = Object.fromEntries(entries) as BuilderOptions;
  const composite = createComposite(world, { label, userData });
  const kept = <Made extends Body | Joint>(made: Made): Made => (composite.add(made), made);
  try {
    fill(given as Checked<T>, {
      unit,
      at: (x, y) => add(position, { x, y }),
      body: (own, defaults) => kept(world.createBody(own.shape ? { ...defaults, ...shared, ...own } : own)),
      joint: (own) => kept(world.createJoint(own)),
    });
  } catch (error) {
    composite.destroy();
    throw error;
  }
  return composite;
}
