import { Planned } from "../../cpu-reference/wasm/header.ts";
import { SLOP } from "../../model/constants.ts";
import { both, div, least, most, neg, sub } from "../common/lanes.ts";
import { dot } from "../common/math.ts";
import { planned } from "../common/memory.ts";
import { axisEdge, findAxis } from "./collide-polygons.ts";
import { countOf, HULL_A, HULL_B, normalOf, radiusOf, vertexOf } from "./manifold.ts";

/** From the first hull to the second, as `measureGap` last found it. */
export let gapNormal = f64x2(1, 0);

export function measureGap(): f64 {
  let gap = -Infinity;
  if (countOf(HULL_A) > 1) {
    gap = findAxis(HULL_A, HULL_B);
    gapNormal = normalOf(HULL_A, axisEdge);
  }
  if (countOf(HULL_B) > 1) {
    const height = findAxis(HULL_B, HULL_A);
    if (height > gap) gapNormal = neg(normalOf(HULL_B, axisEdge));
    gap = most(gap, height);
  }
  if (gap > -SLOP * planned(Planned.Unit) || gap === -Infinity) {
    let nearest = Infinity;
    let corners = 0;
    for (let i = 0; i < countOf(HULL_A); i++) {
      for (let j = 0; j < countOf(HULL_B); j++) {
        const offset = sub(vertexOf(HULL_B, j), vertexOf(HULL_A, i));
        corners = select((i << 8) | j, corners, dot(offset, offset) < nearest);
        nearest = least(nearest, dot(offset, offset));
      }
    }
    const offset = sub(vertexOf(HULL_B, corners & 0xff), vertexOf(HULL_A, corners >> 8));
    const normal = nearest > 0 ? div(offset, both(sqrt(nearest))) : f64x2(1, 0);
    let top = -Infinity;
    let bottom = Infinity;
    for (let i = 0; i < countOf(HULL_A); i++) top = most(top, dot(normal, vertexOf(HULL_A, i)));
    for (let j = 0; j < countOf(HULL_B); j++) bottom = least(bottom, dot(normal, vertexOf(HULL_B, j)));
    if (bottom - top > gap) gapNormal = normal;
    gap = most(gap, bottom - top);
  }
  return gap - (radiusOf(HULL_A) + radiusOf(HULL_B));
}
