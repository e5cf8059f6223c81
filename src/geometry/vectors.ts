import { rotationOf } from "../../model/math/trig.ts";
import * as math from "../../model/math/vec2.ts";
import { real, vector } from "../input/checks.ts";
import { frozen, type Vec2 } from "../input/vec2.ts";

export function add(a: Vec2, b: Vec2): Vec2 {
  return frozen(math.add(vector(a, "add: a"), vector(b, "add: b")));
}

export function subtract(a: Vec2, b: Vec2): Vec2 {
  return frozen(math.subtract(vector(a, "subtract: a"), vector(b, "subtract: b")));
}

export function scale(v: Vec2, factor: number): Vec2 {
  return frozen(math.scale(vector(v, "scale: v"), real(factor, "scale: factor")));
}

export function dot(a: Vec2, b: Vec2): number {
  return math.dot(vector(a, "dot: a"), vector(b, "dot: b"));
}

/** Positive if `b` points anticlockwise of `a`. */
export function cross(a: Vec2, b: Vec2): number {
  return math.cross(vector(a, "cross: a"), vector(b, "cross: b"));
}

export function length(v: Vec2): number {
  return math.length(vector(v, "length: v"));
}

/** The unit vector along `v`, or zero for zero. */
export function normalize(v: Vec2): Vec2 {
  return frozen(math.normalize(vector(v, "normalize: v")));
}

export function rotate(v: Vec2, angle: number): Vec2 {
  return frozen(math.rotate(rotationOf(real(angle, "rotate: angle")), vector(v, "rotate: v")));
}
