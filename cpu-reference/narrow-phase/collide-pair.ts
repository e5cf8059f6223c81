import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { HAS_GHOSTS, ONE_SIDED } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { PairField } from "../broad-phase/pair-list.ts";
import { chainAdmits } from "./chain.ts";
import { collideCircle } from "./collide-circle.ts";
import { PolygonCollider } from "./collide-polygons.ts";
import { Hull, Manifold, type ManifoldPoint } from "./manifold.ts";

/** A forced collision names a reference edge, times two, plus the side (0 for A, 1 for B) that it is not of. It may add PAST_START or PAST_END. */
const UNFORCED: number = -1;

/** A rotation, then a shift. */
export class Placement {
  cos = 1;
  sin = 0;
  x = 0;
  y = 0;
}

/**
 * Finds the manifold of two colliders.
 *
 * A pair is worked on the axes of A, the larger collider, about the origin of B's body. Then the
 * numbers near the contact are small, however long A is and wherever the pair lies.
 */
export class PairCollider {
  readonly hullA = new Hull();
  readonly hullB = new Hull();
  readonly manifold = new Manifold();
  private readonly placementA = new Placement();
  private readonly placementB = new Placement();
  private readonly polygons = new PolygonCollider();

  /** For the pair whose row starts at `pair`. The manifold is on the world's axes, about B's centre of mass. */
  collide(model: Model, pairs: Int32Array, pair: number, forced = UNFORCED): void {
    const bodyA = pairs[pair + PairField.BodyA] * BodyField.Stride;
    const bodyB = pairs[pair + PairField.BodyB] * BodyField.Stride;
    this.place(model, pairs, pair, model.bodies.rows, bodyA, bodyB);
    this.collideHulls(forced);
    if (this.manifold.count > 0) this.turnToWorld(model.bodies.rows, bodyA, bodyB);
  }

  /** Places a pair's hulls, for the poses whose rows start at `a` and `b` in `bodies`. */
  place(model: Model, pairs: Int32Array, pair: number, bodies: Float64Array, a: number, b: number): void {
    this.choosePlacements(bodies, a, b);
    placeHull(model, pairs[pair + PairField.ColliderA], this.placementA, this.hullA);
    placeHull(model, pairs[pair + PairField.ColliderB], this.placementB, this.hullB);
  }

  /** For two hulls as they stand, in their own frame. */
  collideHulls(forced = UNFORCED, hullA = this.hullA, hullB = this.hullB): void {
    const { manifold } = this;
    manifold.clear();
    manifold.unit = Math.min(hullA.unit, hullB.unit);
    if (forced !== UNFORCED) {
      const slidesB = (forced & 1) === 1;
      this.polygons.collideOnEdge(slidesB ? hullA : hullB, forced, slidesB ? hullB : hullA, manifold);
      if (!slidesB) manifold.swapSides();
    } else if (hullB.count === 1) {
      collideCircle(hullA, hullB, manifold);
    } else if (hullA.count === 1) {
      collideCircle(hullB, hullA, manifold);
      manifold.swapSides();
    } else {
      this.polygons.collide(hullA, hullB, manifold);
    }
    if (manifold.count === 0 || ((hullA.flags | hullB.flags) & (ONE_SIDED | HAS_GHOSTS)) === 0) return;
    if (!chainAdmits(hullA, hullB, manifold, 1) || !chainAdmits(hullB, hullA, manifold, -1)) manifold.clear();
  }

  private choosePlacements(bodies: Float64Array, a: number, b: number): void {
    const cos = bodies[a + BodyField.Cos];
    const sin = bodies[a + BodyField.Sin];
    const dx = bodies[a + BodyField.X] - bodies[b + BodyField.X];
    const dy = bodies[a + BodyField.Y] - bodies[b + BodyField.Y];
    this.placementA.x = cos * dx + sin * dy;
    this.placementA.y = cos * dy - sin * dx;
    this.placementB.cos = cos * bodies[b + BodyField.Cos] + sin * bodies[b + BodyField.Sin];
    this.placementB.sin = cos * bodies[b + BodyField.Sin] - sin * bodies[b + BodyField.Cos];
  }

  /** Restates the manifold on the world's axes, about B's centre of mass. */
  turnToWorld(bodies: Float64Array, a: number, b: number): void {
    const { manifold, placementB } = this;
    const cos = bodies[a + BodyField.Cos];
    const sin = bodies[a + BodyField.Sin];
    const { normalX, normalY } = manifold;
    manifold.normalX = cos * normalX - sin * normalY;
    manifold.normalY = sin * normalX + cos * normalY;
    const centerX = bodies[b + BodyField.CenterX];
    const centerY = bodies[b + BodyField.CenterY];
    for (let i = 0; i < manifold.count; i++) {
      const point: ManifoldPoint = i === 0 ? manifold.point1 : manifold.point2;
      const x = point.x - (placementB.cos * centerX - placementB.sin * centerY);
      const y = point.y - (placementB.sin * centerX + placementB.cos * centerY);
      point.x = cos * x - sin * y;
      point.y = sin * x + cos * y;
    }
  }
}

export function placeHull(model: Model, slot: number, placement: Placement, hull: Hull): void {
  const collider = slot * ColliderField.Stride;
  const colliders = model.colliders.rows;
  const source = model.vertices.rows;
  const { cos, sin } = placement;
  hull.count = colliders[collider + ColliderField.VertexCount] | 0;
  hull.flags = colliders[collider + ColliderField.Flags] | 0;
  const count = hull.flags & HAS_GHOSTS ? hull.count + 2 : hull.count;
  hull.radius = colliders[collider + ColliderField.Radius];
  hull.unit = colliders[collider + ColliderField.Unit];
  let from = (colliders[collider + ColliderField.FirstVertex] | 0) * VertexField.Stride;
  for (let to = 0; to < count; to++, from += VertexField.Stride) {
    const x = source[from + VertexField.X];
    const y = source[from + VertexField.Y];
    const normalX = source[from + VertexField.NormalX];
    const normalY = source[from + VertexField.NormalY];
    hull.x[to] = cos * x - sin * y + placement.x;
    hull.y[to] = sin * x + cos * y + placement.y;
    hull.normalX[to] = cos * normalX - sin * normalY;
    hull.normalY[to] = sin * normalX + cos * normalY;
  }
}
