import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import { APART, LEFTOVER } from "../constants.ts";
import { BodyField, ColliderField, VertexField } from "../model/fields.ts";
import type { Model } from "../model/model.ts";
import type { StepPlan } from "../step-plan.ts";
import { matchPoint, NO_MATCH } from "./carry.ts";
import { collideCircle } from "./collide-circle.ts";
import { PolygonCollider } from "./collide-polygons.ts";
import { Hull, Manifold, type ManifoldPoint } from "./manifold.ts";

/** A rotation, then a shift. */
class Placement {
  cos = 1;
  sin = 0;
  x = 0;
  y = 0;
}

/**
 * Gives each pair its manifold, and carries impulses over from its last one.
 *
 * A pair is worked on the axes of A, the larger collider, about the origin of B's body. Then the
 * numbers near the contact are small, however long A is and wherever the pair lies.
 */
export class NarrowPhase {
  private readonly hullA = new Hull();
  private readonly hullB = new Hull();
  private readonly placementA = new Placement();
  private readonly placementB = new Placement();
  private readonly manifold = new Manifold();
  private readonly polygons = new PolygonCollider();

  update(model: Model, list: PairList, plan: StepPlan): void {
    const { hullA, hullB, manifold } = this;
    const { pairs } = list;
    for (let index = 0; index < list.count; index++) {
      const pair = index * PairField.Stride;
      const bodyA = pairs[pair + PairField.BodyA] * BodyField.Stride;
      const bodyB = pairs[pair + PairField.BodyB] * BodyField.Stride;
      this.choosePlacements(model.bodies.rows, bodyA, bodyB);
      placeHull(model, pairs[pair + PairField.ColliderA], this.placementA, hullA);
      placeHull(model, pairs[pair + PairField.ColliderB], this.placementB, hullB);

      manifold.clear();
      if (hullB.count === 1) {
        collideCircle(hullA, hullB, manifold);
      } else if (hullA.count === 1) {
        collideCircle(hullB, hullA, manifold);
        manifold.swapSides();
      } else {
        this.polygons.collide(hullA, hullB, manifold);
      }

      if (manifold.count === 0) {
        pairs[pair + PairField.Color] = APART;
      } else {
        this.turnToWorld(model.bodies.rows, bodyA, bodyB);
        this.store(list, index, plan);
      }
      pairs[pair + PairField.Feature1] = manifold.point1.feature;
      pairs[pair + PairField.Feature2] = manifold.point2.feature;
    }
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
  private turnToWorld(bodies: Float64Array, a: number, b: number): void {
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

  private store({ pairs, contacts }: PairList, index: number, plan: StepPlan): void {
    const { manifold } = this;
    const { point1, point2 } = manifold;
    const pair = index * PairField.Stride;
    const contact = index * ContactField.Stride;
    if (pairs[pair + PairField.Color] === APART) pairs[pair + PairField.Color] = LEFTOVER;

    const former1 = pairs[pair + PairField.Feature1];
    const former2 = pairs[pair + PairField.Feature2];
    const match1 = matchPoint(point1, contacts, contact, former1, former2, NO_MATCH);
    const match2 = matchPoint(point2, contacts, contact, former1, former2, match1);
    const impulse1 = match1 === NO_MATCH ? 0 : contacts[contact + ContactField.NormalImpulse1 + match1];
    const impulse2 = match2 === NO_MATCH ? 0 : contacts[contact + ContactField.NormalImpulse1 + match2];
    const isContinued = match1 !== NO_MATCH || match2 !== NO_MATCH;
    const tangentImpulse = isContinued ? contacts[contact + ContactField.TangentImpulse] : 0;
    contacts[contact + ContactField.NormalImpulse1] = impulse1 * plan.warmStartScale;
    contacts[contact + ContactField.NormalImpulse2] = impulse2 * plan.warmStartScale;
    contacts[contact + ContactField.TangentImpulse] = tangentImpulse * plan.warmStartScale;

    // A lone point is stored twice, so that a mean over both is right.
    const last = manifold.count === 2 ? point2 : point1;
    contacts[contact + ContactField.NormalX] = manifold.normalX;
    contacts[contact + ContactField.NormalY] = manifold.normalY;
    contacts[contact + ContactField.Anchor1X] = point1.x;
    contacts[contact + ContactField.Anchor1Y] = point1.y;
    contacts[contact + ContactField.Separation1] = point1.separation;
    contacts[contact + ContactField.Anchor2X] = last.x;
    contacts[contact + ContactField.Anchor2Y] = last.y;
    contacts[contact + ContactField.Separation2] = last.separation;
  }
}

function placeHull(model: Model, slot: number, placement: Placement, hull: Hull): void {
  const collider = slot * ColliderField.Stride;
  const colliders = model.colliders.rows;
  const source = model.vertices.rows;
  const placed = hull.vertices;
  const { cos, sin } = placement;
  const count = (hull.count = colliders[collider + ColliderField.VertexCount] | 0);
  hull.radius = colliders[collider + ColliderField.Radius];
  let from = (colliders[collider + ColliderField.FirstVertex] | 0) * VertexField.Stride;
  for (let to = 0; to < count * VertexField.Stride; to += VertexField.Stride, from += VertexField.Stride) {
    const x = source[from + VertexField.X];
    const y = source[from + VertexField.Y];
    const normalX = source[from + VertexField.NormalX];
    const normalY = source[from + VertexField.NormalY];
    placed[to + VertexField.X] = cos * x - sin * y + placement.x;
    placed[to + VertexField.Y] = sin * x + cos * y + placement.y;
    placed[to + VertexField.NormalX] = cos * normalX - sin * normalY;
    placed[to + VertexField.NormalY] = sin * normalX + cos * normalY;
  }
}
