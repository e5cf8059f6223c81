import { ColliderField } from "../../model/collider-columns.ts";
import { FLUSH_TOLERANCE, PAST_END, PAST_START, REMAKE_COSINE } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { type Burial, NO_EDGE, PlacedHull } from "./burial.ts";

/** The edges beside a feature, as bits. */
const BEFORE = 1;
const AFTER = 2;

/**
 * A contact with a buried feature is made again on an exposed edge beside that feature, or else dropped.
 *
 * A point driven into a seam finds its shortest way out of each piece sideways, and would be wedged there. And a body
 * that runs through a hollow comes near to corners that stand above the face which it is on, and would strike them.
 *
 * That no neighbour buries an edge does not make it exposed, since only the pieces that the slider touches are known. Of
 * a piece that meets the surface in a point, the other edges are deep in the ground, or are its underside. So an edge
 * that lies behind a neighbour's contact is ruled out too, unless that contact's own feature is buried.
 */
export class Wedges {
  /** The direction from the neighbour that is being added to the slider. The caller sets it. */
  upX = 0;
  upY = 0;
  /** How far the slider moves against the piece before they meet, m. The caller sets it. */
  leadX = 0;
  leadY = 0;
  private readonly slider = new PlacedHull();
  /** The slider's centroid as they meet. */
  private centroidX = 0;
  private centroidY = 0;
  /** The edges that are ruled out, and those over which a neighbour rises from a buried corner. */
  private ruledOut = 0;
  private hollows = 0;

  constructor(private readonly burial: Burial) {}

  /** Starts on the contact whose feature `burial` has just found to be buried. */
  begin(model: Model, sliderSlot: number): void {
    const { placement } = this.slider;
    this.slider.place(model, sliderSlot);
    const x = model.colliders.rows[sliderSlot * ColliderField.Stride + ColliderField.CentroidX];
    const y = model.colliders.rows[sliderSlot * ColliderField.Stride + ColliderField.CentroidY];
    this.centroidX = placement.x + placement.cos * x - placement.sin * y + this.leadX;
    this.centroidY = placement.y + placement.sin * x + placement.cos * y + this.leadY;
    this.ruledOut = this.hollows = 0;
  }

  /** Takes account of another piece that the slider touches. Returns the edges to `ruleOut` unless its own feature is buried. */
  addNeighbour(model: Model, slot: number, isDeep: boolean): number {
    const { burial } = this;
    const { piece } = burial;
    burial.neighbour.place(model, slot);
    let doubtful = 0;
    for (let side = BEFORE; side <= AFTER; side++) {
      const edge = this.edgeOn(side);
      const facing = this.upX * piece.normalX[edge] + this.upY * piece.normalY[edge];
      if (!isDeep && facing > REMAKE_COSINE && burial.buriesVertex(burial.feature, edge)) this.hollows |= side;
      if (this.ruledOut & side) continue;
      if (burial.buriesEdge(edge)) this.ruledOut |= side;
      else doubtful |= this.weighPlane(side);
    }
    return doubtful;
  }

  ruleOut(sides: number): void {
    this.ruledOut |= sides;
  }

  /**
   * For an edge that goes down behind the plane of the neighbour's contact. It is ruled out at once if the slider's
   * centroid is behind it and in front of the plane, and is otherwise doubtful. Returns `side` if it is doubtful, or else 0.
   */
  private weighPlane(side: number): number {
    const { upX, upY, centroidX, centroidY } = this;
    const { piece, neighbour } = this.burial;
    const start = this.edgeOn(side);
    const end = piece.next(start);
    let level = -Infinity;
    for (let i = 0; i < neighbour.count; i++) level = Math.max(level, upX * neighbour.x[i] + upY * neighbour.y[i]);
    level += neighbour.radius - piece.radius;
    const ofStart = upX * piece.x[start] + upY * piece.y[start] - level;
    const ofEnd = upX * piece.x[end] + upY * piece.y[end] - level;
    const flush = FLUSH_TOLERANCE * this.burial.unit;
    if (Math.max(ofStart, ofEnd) > flush || Math.min(ofStart, ofEnd) > -flush) return 0;
    const overEdge =
      piece.normalX[start] * (centroidX - piece.x[start]) + piece.normalY[start] * (centroidY - piece.y[start]);
    if (overEdge >= 0 || upX * centroidX + upY * centroidY <= level) return side;
    this.ruledOut |= side;
    return 0;
  }

  /** Whether an edge beside a buried corner faces nearly as the contact did. */
  isAlongPush(edge: number): boolean {
    const { piece, pushX, pushY } = this.burial;
    return pushX * piece.normalX[edge] + pushY * piece.normalY[edge] > REMAKE_COSINE;
  }

  /** If the surface rises from the corner over that edge, the edge's plane holds there too: PAST_START, PAST_END or 0. */
  planeOf(edge: number): number {
    if (edge === this.burial.feature) return this.hollows & AFTER ? PAST_START : 0;
    return this.hollows & BEFORE ? PAST_END : 0;
  }

  /**
   * Of the exposed edges beside the feature, the one that the slider is least deep behind; or NO_EDGE. An edge counts only
   * if it would push the slider's centroid away from a point of the contact, and not on through the piece.
   */
  exposedEdge(): number {
    const { slider } = this;
    const { piece, points } = this.burial;
    let best = NO_EDGE;
    let bestHeight = -Infinity;
    for (let side = BEFORE; side <= AFTER; side++) {
      if (this.ruledOut & side) continue;
      const edge = this.edgeOn(side);
      const x = piece.normalX[edge];
      const y = piece.normalY[edge];
      const lowest = Math.min(x * points[0] + y * points[1], x * points[2] + y * points[3]);
      if (x * this.centroidX + y * this.centroidY <= lowest) continue;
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

  private edgeOn(side: number): number {
    const { piece, feature, isFace } = this.burial;
    return side === BEFORE ? piece.previous(feature) : isFace ? piece.next(feature) : feature;
  }
}
