import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { FACING_COSINE, FLUSH_TOLERANCE } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { holdsStart, Outline, Ray } from "../queries/cast-ray.ts";
import { placeHull, Placement } from "./collide-pair.ts";
import { Hull } from "./manifold.ts";

export const NO_EDGE = -1;

/**
 * A point driven into a seam finds its shortest way out of each piece sideways, into the next piece,
 * and the two contacts would wedge it there. Such a contact is known by its feature lying on the
 * neighbouring piece, which reaches on past it. It is then made again on an exposed face beside
 * that feature, or dropped if there is none.
 */
export class Wedges {
  /** The direction from the piece to the slider. The caller sets it. */
  pushX = 0;
  pushY = 0;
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

  /** Starts on a contact with this piece. */
  begin(model: Model, pieceSlot: number): void {
    const { piece, pushX, pushY } = this;
    this.place(model, pieceSlot, piece);
    let foremost = 0;
    let facing = 0;
    for (let i = 1; i < piece.count; i++) {
      if (pushX * (piece.x[i] - piece.x[foremost]) + pushY * (piece.y[i] - piece.y[foremost]) > 0) foremost = i;
      if (pushX * (piece.normalX[i] - piece.normalX[facing]) + pushY * (piece.normalY[i] - piece.normalY[facing]) > 0)
        facing = i;
    }
    this.isFace = pushX * piece.normalX[facing] + pushY * piece.normalY[facing] > FACING_COSINE;
    this.feature = this.isFace ? facing : foremost;
    this.isWedged = this.isBeforeBuried = this.isAfterBuried = false;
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
  }

  /** Of the exposed edges beside the feature, the one that the slider is least deep behind; or NO_EDGE. */
  exposedEdge(model: Model, sliderSlot: number): number {
    const { piece, slider, feature } = this;
    this.place(model, sliderSlot, slider);
    let best = NO_EDGE;
    let bestHeight = -Infinity;
    for (let side = 0; side < 2; side++) {
      if (side === 0 ? this.isBeforeBuried : this.isAfterBuried) continue;
      const edge = side === 0 ? piece.previous(feature) : this.isFace ? piece.next(feature) : feature;
      let height = Infinity;
      for (let i = 0; i < slider.count; i++) {
        height = Math.min(
          height,
          piece.normalX[edge] * (slider.x[i] - piece.x[edge]) + piece.normalY[edge] * (slider.y[i] - piece.y[edge]),
        );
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
    const needed = piece.radius + (outline.radius - neighbour.radius) - neighbour.radius;
    for (let i = 0; i < neighbour.count; i++) {
      if (x * (neighbour.x[i] - point.x) + y * (neighbour.y[i] - point.y) > needed) return true;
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
