import { angleOf } from "../../model/math/trig.ts";
import { normalize } from "../../model/math/vec2.ts";
import type { Vec2 } from "../input/vec2.ts";

/** How something that is laid out with y up stands in a world. It is mirrored if that keeps its right on the side of +x. */
export interface Frame {
  /** These two are unit vectors. */
  readonly up: Vec2;
  readonly right: Vec2;
  /** That of `right`. */
  readonly angle: number;
  /** -1 if it is mirrored, else 1. */
  readonly handedness: number;
}

export function frameOf(given: Vec2 = { x: 0, y: 1 }): Frame {
  const up = normalize(given);
  const handedness = up.y < 0 ? -1 : 1;
  const right = { x: handedness * up.y, y: 0 - handedness * up.x };
  return { up, right, angle: angleOf(right.x, right.y), handedness };
}
