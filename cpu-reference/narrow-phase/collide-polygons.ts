import { FEATURE_TOLERANCE, PAST_START, SLOP, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { collideCorners, type Hull, type Manifold } from "./manifold.ts";

/** The edge of one hull that the other lies furthest outside of. */
export class Axis {
  edge = 0;
  /** The other hull's vertex that lies lowest over that edge. */
  deepest = 0;
  /** That vertex's height over the edge, radii aside, m. */
  height = 0;

  /** Among the edges from `first` up to `end`. */
  find(hull: Hull, other: Hull, first = 0, end = hull.count): void {
    const { x, y, count } = other;
    let best = -Infinity;
    for (let edge = first; edge < end; edge++) {
      const normalX = hull.normalX[edge];
      const normalY = hull.normalY[edge];
      let lowest = Infinity;
      let deepest = 0;
      for (let j = 0; j < count; j++) {
        const level = normalX * x[j] + normalY * y[j];
        if (level < lowest) {
          lowest = level;
          deepest = j;
        }
      }
      const height = lowest - (normalX * hull.x[edge] + normalY * hull.y[edge]);
      if (height > best) {
        best = height;
        this.edge = edge;
        this.deepest = deepest;
      }
    }
    this.height = best;
  }
}

/** Contacts between hulls of two or more vertices: polygons, capsules and segments, rounded or not. */
export class PolygonCollider {
  private readonly axisA = new Axis();
  private readonly axisB = new Axis();

  /** Takes the best separating axis as the reference edge, and clips the edge that faces it. */
  collide(a: Hull, b: Hull, manifold: Manifold): void {
    const { axisA, axisB } = this;
    const reach = a.radius + b.radius + SPECULATIVE_DISTANCE * manifold.unit;
    axisA.find(a, b);
    if (axisA.height > reach) return;
    axisB.find(b, a);
    if (axisB.height > reach) return;
    if (axisB.height > axisA.height + FEATURE_TOLERANCE * manifold.unit) {
      collideOnAxis(b, a, axisB, manifold);
      manifold.swapSides();
    } else {
      collideOnAxis(a, b, axisA, manifold);
    }
  }

  /**
   * The same with the reference edge that `forced` names, and only for what lies over that. If the edge goes on as a
   * plane, the deepest vertex alone has a contact with it, unless that is well behind it.
   */
  collideOnEdge(reference: Hull, forced: number, incident: Hull, manifold: Manifold): void {
    const { axisA } = this;
    const edge = (forced % PAST_START) >> 1;
    axisA.find(reference, incident, edge, edge + 1);
    const normalX = reference.normalX[edge];
    const normalY = reference.normalY[edge];
    const x = incident.x[axisA.deepest];
    const y = incident.y[axisA.deepest];
    const far = forced & PAST_START ? reference.next(edge) : edge;
    const beyond =
      (forced & PAST_START ? 1 : -1) * (normalX * (y - reference.y[far]) - normalY * (x - reference.x[far]));
    const separation = axisA.height - reference.radius - incident.radius;
    if (forced < PAST_START || beyond > 0 || separation < -SLOP * manifold.unit) {
      if (incident.count > 1) collideOnAxis(reference, incident, axisA, manifold, true);
      return;
    }
    manifold.normalX = normalX;
    manifold.normalY = normalY;
    const point = manifold.addPoint(edge, axisA.deepest);
    point.x = x - incident.radius * normalX;
    point.y = y - incident.radius * normalY;
    point.separation = separation;
  }
}

function collideOnAxis(reference: Hull, incident: Hull, axis: Axis, manifold: Manifold, isForced = false): void {
  const start = axis.edge;
  const end = reference.next(start);
  const normalX = reference.normalX[start];
  const normalY = reference.normalY[start];

  // Of the two edges at the deepest vertex, take the one that faces the reference edge more squarely.
  // The incident edge runs the other way, so its `head` lies toward the reference edge's start.
  const before = incident.previous(axis.deepest);
  const facingBefore = normalX * incident.normalX[before] + normalY * incident.normalY[before];
  const facingAfter = normalX * incident.normalX[axis.deepest] + normalY * incident.normalY[axis.deepest];
  const tail = facingBefore < facingAfter ? before : axis.deepest;
  const head = incident.next(tail);

  // Coordinates along the reference edge.
  const atStart = normalX * reference.y[start] - normalY * reference.x[start];
  const atEnd = normalX * reference.y[end] - normalY * reference.x[end];
  const atHead = normalX * incident.y[head] - normalY * incident.x[head];
  const atTail = normalX * incident.y[tail] - normalY * incident.x[tail];

  const radii = reference.radius + incident.radius;
  const edgesMiss = atTail < atStart || atHead > atEnd;
  const atDeepest = axis.deepest === head ? atHead : atTail;
  let keepsDeepest = edgesMiss;
  if (isForced && edgesMiss) return;
  if (!isForced && (edgesMiss || (radii > 0 && (atDeepest < atStart || atDeepest > atEnd)))) {
    // The closest features may be two corners, which no edge's normal would separate properly.
    const corner = atDeepest < atStart ? start : end;
    const headX = incident.x[head] - reference.x[corner];
    const headY = incident.y[head] - reference.y[corner];
    const tailX = incident.x[tail] - reference.x[corner];
    const tailY = incident.y[tail] - reference.y[corner];
    const toHead = headX * headX + headY * headY;
    const toTail = tailX * tailX + tailY * tailY;
    const nearest = toHead < toTail ? head : tail;
    // Edges that overlap keep their two points until the corners are clearly off the axis.
    const isOnAxis = Math.sqrt(Math.min(toHead, toTail)) <= axis.height + FEATURE_TOLERANCE * manifold.unit;
    const cornersFace =
      pointsAt(reference, corner, incident, nearest) && pointsAt(incident, nearest, reference, corner);
    if (cornersFace && (edgesMiss || !isOnAxis)) {
      // Sharp corners that face each other are left to slide past.
      if (radii > 0) collideCorners(reference, corner, incident, nearest, manifold);
      return;
    }
    keepsDeepest ||= isOnAxis && nearest === axis.deepest;
  }

  manifold.normalX = normalX;
  manifold.normalY = normalY;
  const level = normalX * reference.x[start] + normalY * reference.y[start];
  const headHeight = normalX * incident.x[head] + normalY * incident.y[head] - level;
  const tailHeight = normalX * incident.x[tail] + normalY * incident.y[tail] - level;
  for (let side = 0; side < 2; side++) {
    const unclipped = side === 0 ? atHead : atTail;
    const isDeepest = (side === 0 ? head : tail) === axis.deepest;
    // With nothing to clip to, the deepest vertex stands alone.
    if (edgesMiss && !isDeepest) continue;
    const clipped = Math.max(atStart, Math.min(atEnd, unclipped));
    const isKept = isDeepest && keepsDeepest;
    const towardTail = isKept || clipped === unclipped ? side : (clipped - atHead) / (atTail - atHead);
    // Between two corners, the surfaces meet where the radii divide the way.
    const along = isKept ? clipped + (unclipped - clipped) * (radii > 0 ? reference.radius / radii : 1) : clipped;
    const separation = headHeight + towardTail * (tailHeight - headHeight) - radii;
    if (separation > SPECULATIVE_DISTANCE * manifold.unit + manifold.tipping) continue;
    const point = side === 0 ? manifold.addPoint(start, head) : manifold.addPoint(end, tail);
    const across = level + reference.radius + separation / 2;
    point.x = across * normalX - along * normalY;
    point.y = across * normalY + along * normalX;
    point.separation = separation;
  }
}

/** Whether both edges at vertex `i` of `hull` lead away from vertex `j` of `other`. If so both ways, they are closest. */
function pointsAt(hull: Hull, i: number, other: Hull, j: number): boolean {
  const dx = other.x[j] - hull.x[i];
  const dy = other.y[j] - hull.y[i];
  const before = hull.previous(i);
  return hull.normalX[i] * dy - hull.normalY[i] * dx <= 0 && hull.normalX[before] * dy - hull.normalY[before] * dx >= 0;
}
