import { GHOST_SINE, HAS_GHOSTS, ONE_SIDED } from "../../model/constants.ts";
import type { Hull, Manifold } from "./manifold.ts";

/** Whether a chain's segment accepts a contact. `sign` turns the manifold's normal away from the segment. */
export function chainAdmits(segment: Hull, other: Hull, manifold: Manifold, sign: number): boolean {
  const x = sign * manifold.normalX;
  const y = sign * manifold.normalY;
  if (segment.flags & ONE_SIDED) {
    // The other shape's middle must be on the solid side, and be pushed that way.
    let height = 0;
    for (let i = 0; i < other.count; i++) {
      height += segment.normalX[0] * (other.x[i] - segment.x[0]) + segment.normalY[0] * (other.y[i] - segment.y[0]);
    }
    if (height < 0 || x * segment.normalX[0] + y * segment.normalY[0] < -GHOST_SINE) return false;
  }
  if (segment.flags & HAS_GHOSTS) {
    // A normal that leans past an end, toward the ghost edge there, belongs to that edge.
    const lean = segment.normalX[0] * y - segment.normalY[0] * x;
    const ghost = lean < 0 ? 2 : 3;
    if (Math.abs(lean) > GHOST_SINE && x * segment.normalX[ghost] + y * segment.normalY[ghost] > GHOST_SINE)
      return false;
  }
  return true;
}
