import { OVERSHOOT_WEIGHT, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { most, sub } from "../common/lanes.ts";
import { cross, dot, scaled } from "../common/math.ts";
import { set2 } from "../common/memory.ts";
import {
  addPoint,
  collideCorners,
  countOf,
  inUnits,
  MANIFOLD,
  ManifoldField,
  next,
  normalOf,
  radiusOf,
  vertexOf,
} from "./manifold.ts";

export function collideCircle(hull: i32, circle: i32): void {
  const center = vertexOf(circle, 0);
  let corner = 0;
  if (countOf(hull) > 1) {
    let edge = 0;
    let best = -Infinity;
    for (let i = 0; i < countOf(hull); i++) {
      const offset = sub(center, vertexOf(hull, i));
      const before = cross(offset, normalOf(hull, i));
      const beyond = cross(normalOf(hull, i), sub(center, vertexOf(hull, next(hull, i))));
      // An edge has a length, so a centre cannot lie both before and beyond it.
      const score = dot(normalOf(hull, i), offset) - OVERSHOOT_WEIGHT * most(most(before, beyond), 0);
      edge = select(i, edge, score > best);
      best = most(best, score);
    }
    const normal = normalOf(hull, edge);
    const separation = dot(normal, sub(center, vertexOf(hull, edge))) - radiusOf(hull) - radiusOf(circle);
    if (separation > inUnits(SPECULATIVE_DISTANCE)) return;
    corner = cross(normal, sub(center, vertexOf(hull, edge))) < 0 ? edge : next(hull, edge);
    if (corner !== edge && !(cross(normal, sub(center, vertexOf(hull, corner))) > 0)) {
      set2(MANIFOLD, ManifoldField.NormalX, normal);
      addPoint(edge, 0, sub(center, scaled(normal, radiusOf(circle) + separation / 2)), separation);
      return;
    }
  }
  collideCorners(hull, corner, circle, 0);
}
