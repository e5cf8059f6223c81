import type { Body } from "../api/bodies.ts";
import type { Composite } from "../api/composites.ts";
import type { World } from "../api/world.ts";
import { extent } from "../input/checks.ts";
import { capsule } from "../shapes/builders.ts";
import type { Shape } from "../shapes/shape.ts";
import { build, type BuilderOptions } from "./build.ts";

export interface RagdollOptions extends BuilderOptions {
  /** m. Default 1.8. */
  height?: number;
}

/** An upright capsule. Lengths are shares of the figure's height. */
interface Bone {
  readonly label: string;
  /** The heights of its capsule's two ends. It is hinged to its parent at the first. */
  readonly ends: readonly [number, number];
  readonly radius: number;
  /** The place of its parent in the list, and the limits of that hinge, rad. */
  readonly parent: number;
  readonly range: readonly [number, number];
}

const limbs = (side: string, first: number): Bone[] => [
  { label: `${side} upper arm`, ends: [0.79, 0.63], radius: 0.028, parent: 1, range: [-0.9, 2.8] },
  { label: `${side} lower arm`, ends: [0.63, 0.46], radius: 0.024, parent: first, range: [0, 2.4] },
  { label: `${side} upper leg`, ends: [0.5, 0.28], radius: 0.04, parent: 0, range: [-0.4, 1.9] },
  { label: `${side} lower leg`, ends: [0.28, 0.032], radius: 0.032, parent: first + 2, range: [-2.3, 0] },
];

const BONES: readonly Bone[] = [
  { label: "hips", ends: [0.52, 0.6], radius: 0.06, parent: -1, range: [0, 0] },
  { label: "chest", ends: [0.63, 0.77], radius: 0.065, parent: 0, range: [-0.8, 0.3] },
  { label: "head", ends: [0.86, 0.945], radius: 0.055, parent: 1, range: [-0.7, 0.6] },
  ...limbs("left", 3),
  ...limbs("right", 7),
];
/** The friction of a joint, as a share of the figure's weight under 10 m/s² times its height. */
const JOINT_FRICTION = 0.003;

/** The last height's shapes, so that a crowd of one height shares them. */
const shapesByWorld = new WeakMap<World, { height: number; shapes: Shape[] }>();

function shapesOf(world: World, height: number): Shape[] {
  const known = shapesByWorld.get(world);
  if (known?.height === height) return known.shapes;
  const shapes = BONES.map(({ ends, radius }) => {
    const half = (height * Math.abs(ends[1] - ends[0])) / 2;
    return capsule({ x: 0, y: -half }, { x: 0, y: half }, height * radius);
  });
  shapesByWorld.set(world, { height, shapes });
  return shapes;
}

/**
 * A figure of eleven bones, seen from the side and facing right, that stands on `position`. They are
 * labelled "head", "chest", "hips", "left upper arm", "right lower leg" and so on, and pass through
 * one another. Each hinge has limits and a little friction.
 */
export function createRagdoll(world: World, options?: RagdollOptions): Composite {
  return build("createRagdoll", world, options, { height: extent }, (own, site) => {
    const { height = 1.8 * site.unit } = own;
    const shapes = shapesOf(world, height);
    const filter = { group: world.nextGroup(true), ...options?.filter };
    const bones: Body[] = BONES.map(({ label, ends }, i) =>
      site.body({ shape: shapes[i], position: site.at(0, (height * (ends[0] + ends[1])) / 2), label, filter }),
    );
    const maxTorque = JOINT_FRICTION * 10 * site.unit * height * bones.reduce((sum, { mass }) => sum + mass, 0);
    BONES.forEach(({ parent, ends, range: [lower, upper] }, i) => {
      if (parent < 0) return;
      const limit = site.frame.handedness < 0 ? { lower: -upper, upper: 0 - lower } : { lower, upper };
      const hinge = { anchor: site.at(0, height * ends[0]), limit, motor: { speed: 0, maxTorque } };
      site.joint({ type: "revolute", bodyA: bones[parent], bodyB: bones[i], ...hinge });
    });
  });
}
