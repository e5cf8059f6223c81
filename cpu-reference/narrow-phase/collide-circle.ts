import { OVERSHOOT_WEIGHT, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { collideCorners, type Hull, type Manifold } from "./manifold.ts";

/** The contact between any hull and a circle. */
export function collideCircle(hull: Hull, circle: Hull, manifold: Manifold): void {
  if (hull.count === 1) {
    collideCorners(hull, 0, circle, 0, manifold);
    return;
  }
  const x = circle.x[0];
  const y = circle.y[0];
  let edge = 0;
  let height = -Infinity;
  let best = -Infinity;
  for (let i = 0; i < hull.count; i++) {
    const above = hull.normalX[i] * (x - hull.x[i]) + hull.normalY[i] * (y - hull.y[i]);
    if (above <= best) continue;
    const before = hull.normalY[i] * (x - hull.x[i]) - hull.normalX[i] * (y - hull.y[i]);
    const beyond = hull.normalX[i] * (y - hull.y[hull.next(i)]) - hull.normalY[i] * (x - hull.x[hull.next(i)]);
    const score = above - OVERSHOOT_WEIGHT * (before > 0 ? before : beyond > 0 ? beyond : 0);
    if (score > best) {
      best = score;
      height = above;
      edge = i;
    }
  }
  const separation = height - hull.radius - circle.radius;
  if (separation > SPECULATIVE_DISTANCE * manifold.unit) return;

  // A centre that lies past either end of the edge is nearest to that corner.
  const normalX = hull.normalX[edge];
  const normalY = hull.normalY[edge];
  const end = hull.next(edge);
  if (normalX * (y - hull.y[edge]) - normalY * (x - hull.x[edge]) < 0) {
    collideCorners(hull, edge, circle, 0, manifold);
  } else if (normalX * (y - hull.y[end]) - normalY * (x - hull.x[end]) > 0) {
    collideCorners(hull, end, circle, 0, manifold);
  } else {
    manifold.normalX = normalX;
    manifold.normalY = normalY;
    const point = manifold.addPoint(edge, 0);
    const depth = circle.radius + separation / 2;
    point.x = x - depth * normalX;
    point.y = y - depth * normalY;
    point.separation = separation;
  }
}
