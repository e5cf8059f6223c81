import { COINCIDENT_DISTANCE, MAX_VERTICES, NO_FEATURE, SPECULATIVE_DISTANCE } from "../../model/constants.ts";

/** A collider's outline, placed in the frame that its pair is worked in. */
export class Hull {
  count = 0;
  radius = 0;
  /** The collider's flags. */
  flags = 0;
  /** The collider's `ColliderField.Unit`. */
  unit = 1;
  /** Each vertex, and the normal of the edge that leaves it. */
  readonly x = new Float64Array(MAX_VERTICES);
  readonly y = new Float64Array(MAX_VERTICES);
  readonly normalX = new Float64Array(MAX_VERTICES);
  readonly normalY = new Float64Array(MAX_VERTICES);

  next(vertex: number): number {
    return vertex + 1 === this.count ? 0 : vertex + 1;
  }

  previous(vertex: number): number {
    return (vertex === 0 ? this.count : vertex) - 1;
  }
}

export class ManifoldPoint {
  /** Midway between the two surfaces. */
  x = 0;
  y = 0;
  separation = 0;
  /** The vertex of the first hull in the high byte and of the second in the low, or NO_FEATURE. */
  feature = NO_FEATURE;
}

/** Where two hulls touch or nearly do: a normal from the first to the second, and up to two points. */
export class Manifold {
  normalX = 0;
  normalY = 0;
  count = 0;
  /** Whether the normal leads from one corner to another, rather than being a face's. */
  isCorner = false;
  /** How much further apart than usual the points of two edges may be, since a turn can close them, m. */
  tipping = 0;
  /** The lesser of its hulls' units, which scales the tolerances. */
  unit = 1;
  readonly point1 = new ManifoldPoint();
  readonly point2 = new ManifoldPoint();

  /** The least separation of its points. */
  get deepest(): number {
    return this.count === 2 ? Math.min(this.point1.separation, this.point2.separation) : this.point1.separation;
  }

  clear(): void {
    this.count = 0;
    this.isCorner = false;
    this.point1.feature = NO_FEATURE;
    this.point2.feature = NO_FEATURE;
  }

  /** Counts one more point, and returns it to be filled in. */
  addPoint(firstVertex: number, secondVertex: number): ManifoldPoint {
    const point = this.count++ === 0 ? this.point1 : this.point2;
    point.feature = (firstVertex << 8) | secondVertex;
    return point;
  }

  /** Restates the manifold for the hulls in the other order. */
  swapSides(): void {
    this.normalX = -this.normalX;
    this.normalY = -this.normalY;
    this.point1.feature = ((this.point1.feature & 0xff) << 8) | (this.point1.feature >> 8);
    this.point2.feature = ((this.point2.feature & 0xff) << 8) | (this.point2.feature >> 8);
  }
}

/** The contact between the rounded corners at vertex `i` of `first` and vertex `j` of `second`. */
export function collideCorners(first: Hull, i: number, second: Hull, j: number, manifold: Manifold): void {
  const dx = second.x[j] - first.x[i];
  const dy = second.y[j] - first.y[i];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const separation = distance - first.radius - second.radius;
  if (separation > SPECULATIVE_DISTANCE * manifold.unit) return;
  const hasDirection = distance > COINCIDENT_DISTANCE * manifold.unit;
  manifold.isCorner = true;
  manifold.normalX = hasDirection ? dx / distance : first.normalX[i];
  manifold.normalY = hasDirection ? dy / distance : first.normalY[i];
  const point = manifold.addPoint(i, j);
  const depth = second.radius + separation / 2;
  point.x = second.x[j] - depth * manifold.normalX;
  point.y = second.y[j] - depth * manifold.normalY;
  point.separation = separation;
}
