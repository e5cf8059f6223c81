import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import {
  BURIAL_SINE,
  FACING_COSINE,
  FLUSH_TOLERANCE,
  OWN_NORMAL_COSINE,
  PAST_END,
  PAST_START,
  REMAKE_COSINE,
  WEDGE_DEPTH,
} from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { holdsStart, Outline, Ray } from "../queries/cast-ray.ts";
import { placeHull, Placement } from "./collide-pair.ts";
import { Hull } from "./manifold.ts";

export const NO_EDGE = -1;

/**
 * A feature of a piece is buried, and no part of the surface, if a neighbouring piece holds it and reaches on past it
 * along the contact's push. Such a contact is made again on an exposed face beside the feature, or else dropped.
 *
 * A point driven into a seam finds its shortest way out of each piece sideways, and would be wedged there. And a body
 * that runs through a hollow comes near to corners that stand above the face which it is on, and would strike them.
 */
export class Wedges {
  /** The direction from the piece to the slider. The caller sets it. */
  pushX = 0;
  pushY = 0;
  /** The same of the neighbour that is being added. */
  upX = 0;
  upY = 0;
  /** From each point of the contact to the slider's centroid, as x and y. The caller sets them. */
  readonly leads = new Float64Array(4);
  private readonly piece = new Hull();
  private readonly neighbour = new Hull();
  private readonly slider = new Hull();
  private readonly placement = new Placement();
  private readonly outline = new Outline();
  private readonly point = new Ray();
  /** The contact's feature is the piece's edge that faces the push, if one does, or else its foremost vertex. */
  private feature = 0;
  private isFace = false;
  /** What the neighbours so far have buried: the feature, and the edge on each side of it. */
  isWedged = false;
  private isBeforeBuried = false;
  private isAfterBuried = false;
  /** Whether a neighbour rises from a vertex over the edge before it, and over the edge after it. */
  private isBeforeHollow = false;
  private isAfterHollow = false;
  private unit = 1;

  /** Starts on a contact with this piece, which `isDeep` in it or else is a corner's or open. Says whether to go on. */
  begin(model: Model, pieceSlot: number, isDeep: boolean): boolean {
    const { piece, pushX, pushY } = this;
    this.place(model, pieceSlot, piece);
    let foremost = 0;
    let facing = 0;
    for (let i = 1; i < piece.count; i++) {
      if (pushX * (piece.x[i] - piece.x[foremost]) + pushY * (piece.y[i] - piece.y[foremost]) > 0) foremost = i;
      if (pushX * (piece.normalX[i] - piece.normalX[facing]) + pushY * (piece.normalY[i] - piece.normalY[facing]) > 0)
        facing = i;
    }
    this.isFace =
      pushX * piece.normalX[facing] + pushY * piece.normalY[facing] > (isDeep ? FACING_COSINE : OWN_NORMAL_COSINE);
    this.feature = this.isFace ? facing : foremost;
    this.isWedged = this.isBeforeBuried = this.isAfterBuried = this.isBeforeHollow = this.isAfterHollow = false;
    this.unit = model.unit;
    return isDeep || !this.isFace;
  }

  /** Takes account of another piece of the surface that the slider touches. */
  addNeighbour(model: Model, slot: number): void {
    const { piece, neighbour, outline, feature, isFace } = this;
    this.place(model, slot, neighbour);
    outline.rows = withRoom(outline.rows, neighbour.count * VertexField.Stride);
    for (let i = 0, row = 0; i < neighbour.count; i++, row += VertexField.Stride) {
      outline.rows[row + VertexField.X] = neighbour.x[i];
      outline.rows[row + VertexField.Y] = neighbour.y[i];
      outline.rows[row + VertexField.NormalX] = neighbour.normalX[i];
      outline.rows[row + VertexField.NormalY] = neighbour.normalY[i];
    }
    outline.end = neighbour.count * VertexField.Stride;
    outline.radius = neighbour.radius + FLUSH_TOLERANCE * model.unit;
    this.isWedged ||= isFace ? this.buriesEdge(feature) : this.buries(feature, NO_EDGE);
    this.isBeforeBuried ||= this.buriesEdge(piece.previous(feature));
    this.isAfterBuried ||= this.buriesEdge(isFace ? piece.next(feature) : feature);
    this.isBeforeHollow ||= this.meetsInHollow(piece.previous(feature));
    this.isAfterHollow ||= this.meetsInHollow(feature);
  }

  private meetsInHollow(edge: number): boolean {
    const facing = this.upX * this.piece.normalX[edge] + this.upY * this.piece.normalY[edge];
    return facing > REMAKE_COSINE && this.buries(this.feature, edge);
  }

  /** Whether an edge beside a buried corner faces nearly as the contact did. */
  isAlongPush(edge: number): boolean {
    return this.pushX * this.piece.normalX[edge] + this.pushY * this.piece.normalY[edge] > REMAKE_COSINE;
  }

  /** If the surface rises from the corner over that edge, the edge's plane holds there too: PAST_START, PAST_END or 0. */
  planeOf(edge: number): number {
    if (edge === this.feature) return this.isAfterHollow ? PAST_START : 0;
    return this.isBeforeHollow ? PAST_END : 0;
  }

  /**
   * Of the exposed edges beside the feature, the one that the slider is least deep behind; or NO_EDGE. An edge counts only
   * if it would push the slider's centroid away from a point of the contact, and not on through the piece.
   */
  exposedEdge(model: Model, sliderSlot: number): number {
    const { piece, slider, feature, leads } = this;
    this.place(model, sliderSlot, slider);
    let best = NO_EDGE;
    let bestHeight = -Infinity;
    for (let side = 0; side < 2; side++) {
      if (side === 0 ? this.isBeforeBuried : this.isAfterBuried) continue;
      const edge = side === 0 ? piece.previous(feature) : this.isFace ? piece.next(feature) : feature;
      const x = piece.normalX[edge];
      const y = piece.normalY[edge];
      if (x * leads[0] + y * leads[1] <= 0 && x * leads[2] + y * leads[3] <= 0) continue;
      let height = Infinity;
      for (let i = 0; i < slider.count; i++) {
        height = Math.min(height, x * (slider.x[i] - piece.x[edge]) + y * (slider.y[i] - piece.y[edge]));
      }
      if (height > bestHeight) {
        best = edge;
        bestHeight = height;
      }
    }
    return best;
  }

  private buriesEdge(edge: number): boolean {
    return this.buries(edge, edge) && this.buries(this.piece.next(edge), edge);
  }

  /** Whether the neighbour holds a vertex, and reaches past it along an edge's normal or else along the push. */
  private buries(vertex: number, edge: number): boolean {
    const { piece, neighbour, outline, point } = this;
    const x = edge === NO_EDGE ? this.pushX : piece.normalX[edge];
    const y = edge === NO_EDGE ? this.pushY : piece.normalY[edge];
    point.x = piece.x[vertex];
    point.y = piece.y[vertex];
    if (!holdsStart(outline, point)) return false;
    for (let i = 0; i < neighbour.count; i++) {
      const toX = neighbour.x[i] - point.x;
      const toY = neighbour.y[i] - point.y;
      const needed = Math.max(WEDGE_DEPTH * this.unit, BURIAL_SINE * Math.sqrt(toX * toX + toY * toY));
      if (x * toX + y * toY + neighbour.radius - piece.radius > needed) return true;
    }
    return false;
  }

  private place(model: Model, slot: number, hull: Hull): void {
    const { placement } = this;
    const bodies = model.bodies.rows;
    const body = (model.colliders.rows[slot * ColliderField.Stride + ColliderField.Body] | 0) * BodyField.Stride;
    placement.x = bodies[body + BodyField.X];
    placement.y = bodies[body + BodyField.Y];
    placement.cos = bodies[body + BodyField.Cos];
    placement.sin = bodies[body + BodyField.Sin];
    placeHull(model, slot, placement, hull);
  }
}
