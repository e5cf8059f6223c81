import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import {
  BURIAL_SINE,
  FLUSH_TOLERANCE,
  OWN_NORMAL_COSINE,
  SPECULATIVE_DISTANCE,
  WEDGE_DEPTH,
} from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { unitOfPair } from "../../model/shrink.ts";
import { holdsStart, Outline, Ray } from "../queries/cast-ray.ts";
import { placeHull, Placement } from "./collide-pair.ts";
import { Hull } from "./manifold.ts";

export const NO_EDGE = -1;

/** A collider where it stands in the world. */
export class PlacedHull extends Hull {
  readonly placement = new Placement();

  place(model: Model, slot: number): void {
    const { placement } = this;
    const bodies = model.bodies.rows;
    const body = (model.colliders.rows[slot * ColliderField.Stride + ColliderField.Body] | 0) * BodyField.Stride;
    placement.x = bodies[body + BodyField.X];
    placement.y = bodies[body + BodyField.Y];
    placement.cos = bodies[body + BodyField.Cos];
    placement.sin = bodies[body + BodyField.Sin];
    placeHull(model, slot, placement, this);
  }
}

/**
 * Finds what a neighbouring piece buries of the piece that a contact is with. A vertex is buried, and no part of the
 * surface, if the neighbour holds it and reaches on past it. An edge is buried if both its ends are, or if one is and the
 * neighbour lies over it from there to beyond the contact: pieces that adjoin need not have edges of the same length.
 */
export class Burial {
  /** The direction from the piece to the slider. The caller sets it. */
  pushX = 0;
  pushY = 0;
  /** The two points of the contact in the world, as x and y. The caller sets them. */
  readonly points = new Float64Array(4);
  readonly piece = new PlacedHull();
  readonly neighbour = new PlacedHull();
  /** The contact's feature is the piece's edge whose normal it has, if there is one, or else its foremost vertex. */
  feature = 0;
  isFace = false;
  /** How far beyond the contact an edge must be covered, m. */
  private margin = 0;
  /** That of the slider's pair with the piece. */
  unit = 1;
  private readonly outline = new Outline();
  private readonly point = new Ray();

  /** Starts on the contact of a slider with a piece. */
  begin(model: Model, pieceSlot: number, sliderSlot: number): void {
    const { piece, pushX, pushY } = this;
    piece.place(model, pieceSlot);
    let foremost = 0;
    let facing = 0;
    for (let i = 1; i < piece.count; i++) {
      if (pushX * (piece.x[i] - piece.x[foremost]) + pushY * (piece.y[i] - piece.y[foremost]) > 0) foremost = i;
      if (pushX * (piece.normalX[i] - piece.normalX[facing]) + pushY * (piece.normalY[i] - piece.normalY[facing]) > 0)
        facing = i;
    }
    this.isFace = pushX * piece.normalX[facing] + pushY * piece.normalY[facing] > OWN_NORMAL_COSINE;
    this.feature = this.isFace ? facing : foremost;
    this.unit = unitOfPair(model.colliders.rows, pieceSlot, sliderSlot);
    this.margin =
      model.colliders.rows[sliderSlot * ColliderField.Stride + ColliderField.InnerRadius] +
      SPECULATIVE_DISTANCE * this.unit;
  }

  /** Whether `neighbour` buries the feature. */
  buriesFeature(): boolean {
    return this.isFace ? this.buriesEdge(this.feature) : this.buriesVertex(this.feature, NO_EDGE);
  }

  buriesEdge(edge: number): boolean {
    const { piece, points, point } = this;
    const end = piece.next(edge);
    const buriesStart = this.buriesVertex(edge, edge);
    if (buriesStart === this.buriesVertex(end, edge)) return buriesStart;

    // (x, y) leads along the edge from its buried end.
    const from = buriesStart ? edge : end;
    const to = buriesStart ? end : edge;
    const x = buriesStart ? -piece.normalY[edge] : piece.normalY[edge];
    const y = buriesStart ? piece.normalX[edge] : -piece.normalX[edge];
    const start = x * piece.x[from] + y * piece.y[from];
    const along = Math.max(start, x * points[0] + y * points[1], x * points[2] + y * points[3]) - start + this.margin;
    if (along >= x * piece.x[to] + y * piece.y[to] - start) return false;
    // The neighbour must be thicker there than the tolerance, or two faces that cross at a slight angle would bury each other.
    const over = piece.radius + FLUSH_TOLERANCE * this.unit;
    point.x = piece.x[from] + along * x + over * piece.normalX[edge];
    point.y = piece.y[from] + along * y + over * piece.normalY[edge];
    return this.holdsPoint(false);
  }

  /** Whether the neighbour reaches past a vertex, along an edge's normal or else along the push, and holds it. */
  buriesVertex(vertex: number, edge: number): boolean {
    const { piece, neighbour, point } = this;
    const x = edge === NO_EDGE ? this.pushX : piece.normalX[edge];
    const y = edge === NO_EDGE ? this.pushY : piece.normalY[edge];
    point.x = piece.x[vertex];
    point.y = piece.y[vertex];
    for (let i = 0; i < neighbour.count; i++) {
      const toX = neighbour.x[i] - point.x;
      const toY = neighbour.y[i] - point.y;
      const reach = x * toX + y * toY + neighbour.radius - piece.radius;
      if (reach > WEDGE_DEPTH * this.unit && reach > BURIAL_SINE * Math.sqrt(toX * toX + toY * toY))
        return this.holdsPoint(true);
    }
    return false;
  }

  /** Whether `point` is in the neighbour, or if `mayBeFlush`, within the tolerance of it. */
  private holdsPoint(mayBeFlush: boolean): boolean {
    const { neighbour, outline } = this;
    outline.rows = withRoom(outline.rows, neighbour.count * VertexField.Stride);
    for (let i = 0, row = 0; i < neighbour.count; i++, row += VertexField.Stride) {
      outline.rows[row + VertexField.X] = neighbour.x[i];
      outline.rows[row + VertexField.Y] = neighbour.y[i];
      outline.rows[row + VertexField.NormalX] = neighbour.normalX[i];
      outline.rows[row + VertexField.NormalY] = neighbour.normalY[i];
    }
    outline.end = neighbour.count * VertexField.Stride;
    outline.radius = neighbour.radius + (mayBeFlush ? FLUSH_TOLERANCE * this.unit : 0);
    return holdsStart(outline, this.point);
  }
}
