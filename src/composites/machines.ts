// Builders of small machines.

import { angleOf } from "../../model/math/trig.ts";
import { add, length, scale, subtract } from "../../model/math/vec2.ts";
import type { Body } from "../api/bodies.ts";
import type { Composite } from "../api/composites.ts";
import type { Spring, TorqueMotor } from "../api/joints.ts";
import type { World } from "../api/world.ts";
import { anything, extent, nonNegative, vector, wholeBetween } from "../input/checks.ts";
import type { Vec2 } from "../input/vec2.ts";
import { KINDS } from "../joints/kinds.ts";
import { box, capsule, circle } from "../shapes/builders.ts";
import { build, type BuilderOptions } from "./build.ts";

export interface LinkedChainOptions extends BuilderOptions {
  /** Its two ends, from `position`. */
  from: Vec2;
  to: Vec2;
  /** Default 10. */
  links?: number;
  /** Default: a quarter of a link's length. */
  thickness?: number;
  /** What each end is hinged to, if anything. */
  fromBody?: Body;
  toBody?: Body;
}

export interface CradleOptions extends BuilderOptions {
  /** Default 5. */
  count?: number;
  /** Of each ball, m. Default 0.5. */
  radius?: number;
  /** Of each cord, m. Default 4. */
  length?: number;
  /** Between the balls, m. Default 0.03. With a millimetre or less, the middle ones stay still for good. */
  gap?: number;
}

export interface CarOptions extends BuilderOptions {
  /** Of the chassis, m. Defaults 3 and 0.6. */
  width?: number;
  height?: number;
  /** Default 0.45. */
  wheelRadius?: number;
  /** Default 4 hertz, with a damping ratio of 0.7. */
  spring?: Spring;
  /** Of both wheels. A negative speed drives it to the right, or where y points down a positive one. */
  motor?: TorqueMotor;
}

const count = wholeBetween(1, 100_000);
const chainChecks = { from: vector, to: vector, links: count, thickness: extent, fromBody: anything, toBody: anything };
const cradleChecks = { count, radius: extent, length: extent, gap: nonNegative };
const { spring: springCheck, motor: motorCheck } = KINDS.wheel.properties;
const carChecks = { width: extent, height: extent, wheelRadius: extent, spring: springCheck!, motor: motorCheck! };

/** Capsules hinged end to end. */
export function createChain(world: World, options: LinkedChainOptions): Composite {
  return build("createChain", world, options, chainChecks, (own, site) => {
    const { links = 10, fromBody, toBody } = own as LinkedChainOptions;
    const from = vector(own.from, "createChain: options.from");
    const span = scale(subtract(vector(own.to, "createChain: options.to"), from), 1 / links);
    const half = extent(length(span) / 2, "createChain: half the length of a link");
    const shape = capsule({ x: -half, y: 0 }, { x: half, y: 0 }, (own.thickness ?? half / 2) / 2);
    const pointAt = (link: number): Vec2 => add(add(site.position, from), scale(span, link));
    let last = fromBody;
    for (let i = 0; i <= links; i++) {
      const next =
        i === links ? toBody : site.body({ shape, position: pointAt(i + 0.5), angle: angleOf(span.x, span.y) });
      if (last !== undefined && next !== undefined)
        site.joint({ type: "revolute", bodyA: last, bodyB: next, anchor: pointAt(i) });
      last = next;
    }
  });
}

/** Newton's cradle: bodies labelled "ball", left to right, that hang from a static "frame" at `position`. */
export function createCradle(world: World, options?: CradleOptions): Composite {
  return build("createCradle", world, options, cradleChecks, (own, site) => {
    const { count: balls = 5, radius = site.unit / 2, length: cord = 4 * site.unit, gap = 0.03 * site.unit } = own;
    const frame = site.body({ type: "static", position: site.at(0, 0), label: "frame" });
    const shape = circle(radius);
    for (let i = 0; i < balls; i++) {
      const x = (i - (balls - 1) / 2) * (2 * radius + gap);
      const ball = site.body({ shape, position: site.at(x, -cord), label: "ball" }, { restitution: 1, friction: 0 });
      site.joint({ type: "distance", bodyA: frame, bodyB: ball, anchorA: site.at(x, 0) });
    }
  });
}

/** A "chassis" and two bodies labelled "wheel", on wheel joints labelled "axle". It stands on `position`. */
export function createCar(world: World, options?: CarOptions): Composite {
  return build("createCar", world, options, carChecks, (own, site) => {
    const { unit } = site;
    const { width = 3 * unit, height = 0.6 * unit, wheelRadius = 0.45 * unit, motor } = own as CarOptions;
    const { spring = { hertz: 4, dampingRatio: 0.7 } } = own;
    const shape = box(width, height, { radius: Math.min(width, height) / 4 });
    const chassis = site.body({ shape, position: site.at(0, 1.5 * wheelRadius + height / 2), label: "chassis" });
    for (const side of [-1, 1]) {
      const position = site.at(side * 0.35 * width, wheelRadius);
      const wheel = site.body({ shape: circle(wheelRadius), position, label: "wheel" }, { friction: 1.5 });
      const limit = { lower: -wheelRadius, upper: wheelRadius };
      site.joint({
        type: "wheel",
        bodyA: chassis,
        bodyB: wheel,
        axis: site.frame.up,
        spring,
        motor,
        limit,
        label: "axle",
      });
    }
  });
}
