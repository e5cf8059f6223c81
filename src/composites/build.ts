import { add, rotate } from "../../model/math/vec2.ts";
import type { Body, BodyOptions, CreateBodyOptions, MaterialOptions } from "../api/bodies.ts";
import type { Composite } from "../api/composites.ts";
import type { Joint, JointOptions } from "../api/joints.ts";
import type { World } from "../api/world.ts";
import { type Frame, frameOf } from "../geometry/frame.ts";
import { type Check, direction, vector } from "../input/checks.ts";
import { type Checked, options } from "../input/options.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { bodyChecks, materialChecks } from "../stores/option-checks.ts";
import { WorldHandle } from "../world/world.ts";
import { createComposite } from "./composite.ts";

/** What every builder takes. `label` and `userData` are the composite's, and the rest go to each of its bodies. */
export interface BuilderOptions extends Omit<BodyOptions, "angle" | "userData">, MaterialOptions {
  /** Default (0, 1). With (0, -1) it is mirrored, and so still faces +x. */
  up?: Vec2;
  userData?: unknown;
}

const { angle: _angle, ...sharedBodyChecks } = bodyChecks;
const SHARED = { ...sharedBodyChecks, ...materialChecks, position: vector, up: direction };

/** What a builder works with. */
export interface Site {
  readonly unit: number;
  readonly position: Vec2;
  readonly frame: Frame;
  /** The point so far right of `position`, and so far above. */
  readonly at: (x: number, y: number) => Vec2;
  /** The caller's own options take the place of `defaults`. */
  readonly body: (own: CreateBodyOptions, defaults?: MaterialOptions) => Body;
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
  const { position = ZERO, up, label, userData, ...shared } = Object.fromEntries(entries) as BuilderOptions;
  const frame = frameOf(up);
  const composite = createComposite(world, { label, userData });
  const kept = <Made extends Body | Joint>(made: Made): Made => (composite.add(made), made);
  try {
    fill(given as Checked<T>, {
      unit,
      position,
      frame,
      at: (x, y) => add(position, rotate(frame.right, { x, y: frame.handedness * y })),
      body: (own, defaults) =>
        kept(world.createBody(own.shape ? { angle: frame.angle, ...defaults, ...shared, ...own } : own)),
      joint: (own) => kept(world.createJoint(own)),
    });
  } catch (error) {
    composite.destroy();
    throw error;
  }
  return composite;
}
