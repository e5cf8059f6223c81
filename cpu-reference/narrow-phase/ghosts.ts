import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import {
  AHEAD,
  FACING_COSINE,
  FEATURE_TOLERANCE,
  FLUSH_TOLERANCE,
  GHOST,
  HAS_SIBLINGS,
  MOVABLE_A,
  ON_DYNAMIC_BODY,
  SAME_FACE_COSINE,
  WEDGE_DEPTH,
} from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import { NO_EDGE, Wedges } from "./wedges.ts";

const NO_ENTRY = -1;

/**
 * Finds ghost contacts: those with a seam in a surface, which would snag a body that slides over it.
 *
 * Take one collider, the slider, and its contacts with one surface: with the pieces of one dynamic
 * body, or with anything static or kinematic. A face contact keeps the slider out of a half-plane.
 * If a shallower contact pushes another way, against a feature that lies wholly within that
 * half-plane, the slider cannot reach the feature, and the contact is a ghost. This needs no record
 * of what adjoins what, so it serves chains, the pieces of a concave shape and separate tiles alike.
 *
 * An entry is a pair's index times two, plus the side (0 for A, 1 for B) that is the slider.
 */
export class Ghosts {
  /** For each pair whose contact is wedged in a seam, the collision to force. */
  readonly wedged = new Map<number, number>();
  private readonly wedges = new Wedges();
  /** The narrow phase makes room in it. */
  entries = new Int32Array(0);
  entryCount = 0;
  /** A hash table of the entries by slider and surface, chained through `links`. */
  private buckets = new Int32Array(0);
  private links = new Int32Array(0);

  /** To be called for each contact of the step, with its colliders' flags. */
  note(index: number, flagsA: number, flagsB: number): void {
    if (!(flagsB & ON_DYNAMIC_BODY) || flagsB & HAS_SIBLINGS) this.entries[this.entryCount++] = 2 * index;
    if (!(flagsA & ON_DYNAMIC_BODY) || flagsA & HAS_SIBLINGS) this.entries[this.entryCount++] = 2 * index + 1;
  }

  /** Marks the ghosts among the contacts noted, and lists the wedged ones. */
  mark(model: Model, list: PairList): void {
    const { entries, entryCount } = this;
    const { pairs } = list;
    const size = 2 * entryCount;
    const buckets = (this.buckets = withRoom(this.buckets, size).fill(NO_ENTRY, 0, size));
    const links = (this.links = withRoom(this.links, entryCount));
    for (let i = 0; i < entryCount; i++) {
      const bucket = hashOf(pairs, entries[i]) % size;
      links[i] = buckets[bucket];
      buckets[bucket] = i;
    }
    for (let i = 0; i < entryCount; i++) this.judge(model, list, entries[i], buckets[hashOf(pairs, entries[i]) % size]);
    this.entryCount = 0;
  }

  /** Compares an entry with the others of its slider and surface, in the bucket that starts at `first`. */
  private judge(model: Model, list: PairList, entry: number, first: number): void {
    const { entries, links, wedges } = this;
    const { pairs, contacts } = list;
    const color = (entry >> 1) * PairField.Stride + PairField.Color;
    const at = (entry >> 1) * ContactField.Stride;
    // With its last bit flipped, an entry names the piece of the surface as its slider.
    const piece = sliderOf(pairs, entry ^ 1);
    const gap = Math.min(contacts[at + ContactField.Separation1], contacts[at + ContactField.Separation2]);
    const isCorner = contacts[at + ContactField.IsCorner] === 1;
    const isDeep = !isCorner && gap < -WEDGE_DEPTH * model.unit && hasEdges(model, sliderOf(pairs, entry));
    const isOpen = isAhead(pairs, entry) || gap > FEATURE_TOLERANCE * model.unit;
    let mayWedge = (isDeep || isCorner || isOpen) && hasEdges(model, piece);
    let hasBegun = false;
    let isHidden = false;
    for (let i = first; i !== NO_ENTRY; i = links[i]) {
      const other = entries[i];
      if (
        other === entry ||
        sliderOf(pairs, other) !== sliderOf(pairs, entry) ||
        surfaceOf(pairs, other) !== surfaceOf(pairs, entry)
      )
        continue;
      isHidden ||= hides(model, list, other, entry);
      if (mayWedge && !hasBegun) {
        wedges.pushX = (2 * (entry & 1) - 1) * contacts[at + ContactField.NormalX];
        wedges.pushY = (2 * (entry & 1) - 1) * contacts[at + ContactField.NormalY];
        mayWedge = wedges.begin(model, piece, isDeep);
        hasBegun = true;
      }
      if (!mayWedge) continue;
      wedges.upX = (2 * (other & 1) - 1) * contacts[(other >> 1) * ContactField.Stride + ContactField.NormalX];
      wedges.upY = (2 * (other & 1) - 1) * contacts[(other >> 1) * ContactField.Stride + ContactField.NormalY];
      wedges.addNeighbour(model, sliderOf(pairs, other ^ 1));
    }
    const isBuried = hasBegun && wedges.isWedged;
    if (!isBuried && !isHidden) return;
    if (isBuried) writeLeads(model, list, entry, wedges.leads);
    const edge = isBuried ? wedges.exposedEdge(model, sliderOf(pairs, entry)) : NO_EDGE;
    const plane = edge === NO_EDGE || isDeep ? 0 : wedges.planeOf(edge);
    const isPlain = !isHidden && !isCorner && !isAhead(pairs, entry);
    // Being wedged comes first: what hides such a contact may be wedged too.
    if (edge === NO_EDGE || !(isDeep || plane !== 0 || (isPlain && wedges.isAlongPush(edge)))) pairs[color] = GHOST;
    else if (!this.wedged.has(entry >> 1)) this.wedged.set(entry >> 1, plane + 2 * edge + (entry & 1));
  }
}

/** From each point of an entry's contact to its slider's centroid. */
function writeLeads(model: Model, { pairs, contacts }: PairList, entry: number, leads: Float64Array): void {
  const bodies = model.bodies.rows;
  const collider = sliderOf(pairs, entry) * ColliderField.Stride;
  const body = pairs[(entry >> 1) * PairField.Stride + PairField.BodyA + (entry & 1)] * BodyField.Stride;
  const bodyB = pairs[(entry >> 1) * PairField.Stride + PairField.BodyB] * BodyField.Stride;
  const localX = model.colliders.rows[collider + ColliderField.CentroidX];
  const localY = model.colliders.rows[collider + ColliderField.CentroidY];
  const cos = bodies[body + BodyField.Cos];
  const sin = bodies[body + BodyField.Sin];
  const x = bodies[body + BodyField.X] + cos * localX - sin * localY - centerX(bodies, bodyB);
  const y = bodies[body + BodyField.Y] + sin * localX + cos * localY - centerY(bodies, bodyB);
  const anchors = (entry >> 1) * ContactField.Stride + ContactField.Anchor1X;
  for (let i = 0; i < 4; i++) leads[i] = (i & 1 ? y : x) - contacts[anchors + i];
}

function hasEdges(model: Model, collider: number): boolean {
  return model.colliders.rows[collider * ColliderField.Stride + ColliderField.VertexCount] > 1;
}

function sliderOf(pairs: Int32Array, entry: number): number {
  return pairs[(entry >> 1) * PairField.Stride + PairField.ColliderA + (entry & 1)];
}

/** The surface's body, or -1 for all that is not dynamic. */
function surfaceOf(pairs: Int32Array, entry: number): number {
  const pair = (entry >> 1) * PairField.Stride;
  const side = 1 - (entry & 1);
  return pairs[pair + PairField.Flags] & (MOVABLE_A << side) ? pairs[pair + PairField.BodyA + side] : -1;
}

function hashOf(pairs: Int32Array, entry: number): number {
  return (Math.imul(sliderOf(pairs, entry), 0x9e3779b1) ^ Math.imul(surfaceOf(pairs, entry), 0x85ebca77)) >>> 2;
}

function isAhead(pairs: Int32Array, entry: number): boolean {
  return (pairs[(entry >> 1) * PairField.Stride + PairField.Flags] & AHEAD) !== 0;
}

/**
 * Of two contacts that cover each other only the deeper hides the other, so one always remains. A contact ahead
 * has no depth to speak of: it hides only others ahead, and anything that covers it may hide it.
 */
function hides(model: Model, list: PairList, cover: number, entry: number): boolean {
  const { pairs, contacts } = list;
  const isEntryAhead = isAhead(pairs, entry);
  if (isEntryAhead !== isAhead(pairs, cover)) return isEntryAhead && covers(model, list, cover, entry);
  const ofCover = (cover >> 1) * ContactField.Stride + ContactField.Separation1;
  const ofEntry = (entry >> 1) * ContactField.Stride + ContactField.Separation1;
  const excess =
    Math.min(contacts[ofCover], contacts[ofCover + 1]) - Math.min(contacts[ofEntry], contacts[ofEntry + 1]);
  if (!isEntryAhead && excess >= FEATURE_TOLERANCE * model.unit) return false;
  return covers(model, list, cover, entry) && (excess < 0 || !covers(model, list, entry, cover));
}

/** Whether `entry` pushes another way than the face contact `cover`, from a feature behind that face. */
function covers(model: Model, { pairs, contacts }: PairList, cover: number, entry: number): boolean {
  const coverAt = (cover >> 1) * ContactField.Stride;
  const entryAt = (entry >> 1) * ContactField.Stride;
  if (contacts[coverAt + ContactField.IsCorner] === 1) return false;
  // Both normals lead from the surface to the slider.
  const upX = (2 * (cover & 1) - 1) * contacts[coverAt + ContactField.NormalX];
  const upY = (2 * (cover & 1) - 1) * contacts[coverAt + ContactField.NormalY];
  const pushX = (2 * (entry & 1) - 1) * contacts[entryAt + ContactField.NormalX];
  const pushY = (2 * (entry & 1) - 1) * contacts[entryAt + ContactField.NormalY];
  if (contacts[entryAt + ContactField.IsCorner] === 0 && upX * pushX + upY * pushY > SAME_FACE_COSINE) return false;

  // The height of the face over the origin of the entry's piece of the surface.
  const bodies = model.bodies.rows;
  const piece = (entry >> 1) * PairField.Stride + 1 - (entry & 1);
  const body = pairs[piece + PairField.BodyA] * BodyField.Stride;
  const coverBody = pairs[(cover >> 1) * PairField.Stride + PairField.BodyB] * BodyField.Stride;
  const height1 = upX * contacts[coverAt + ContactField.Anchor1X] + upY * contacts[coverAt + ContactField.Anchor1Y];
  const height2 = upX * contacts[coverAt + ContactField.Anchor2X] + upY * contacts[coverAt + ContactField.Anchor2Y];
  let level =
    upX * (centerX(bodies, coverBody) - bodies[body + BodyField.X]) +
    upY * (centerY(bodies, coverBody) - bodies[body + BodyField.Y]);
  if (isAhead(pairs, cover)) {
    // Its lower point is on the face. If B is the slider, that point is given from where B will be.
    const lead = upX * contacts[coverAt + ContactField.LeadX] + upY * contacts[coverAt + ContactField.LeadY];
    level += Math.min(height1, height2) + (cover & 1) * lead;
  } else {
    level += Math.max(
      height1 - contacts[coverAt + ContactField.Separation1] / 2,
      height2 - contacts[coverAt + ContactField.Separation2] / 2,
    );
  }
  const collider = pairs[piece + PairField.ColliderA] * ColliderField.Stride;
  const colliders = model.colliders.rows;
  level += FLUSH_TOLERANCE * model.unit - colliders[collider + ColliderField.Radius] * (upX * pushX + upY * pushY);

  // The feature is the piece's foremost vertex along the push, and the edges that face that way.
  const cos = bodies[body + BodyField.Cos];
  const sin = bodies[body + BodyField.Sin];
  const vertices = model.vertices.rows;
  const first = (colliders[collider + ColliderField.FirstVertex] | 0) * VertexField.Stride;
  const end = first + (colliders[collider + ColliderField.VertexCount] | 0) * VertexField.Stride;
  const localPushX = cos * pushX + sin * pushY;
  const localPushY = cos * pushY - sin * pushX;
  let foremost = -Infinity;
  let foremostIsAbove = false;
  for (
    let vertex = first, before = end - VertexField.Stride;
    vertex < end;
    before = vertex, vertex += VertexField.Stride
  ) {
    const x = vertices[vertex + VertexField.X];
    const y = vertices[vertex + VertexField.Y];
    const isAbove = (cos * upX + sin * upY) * x + (cos * upY - sin * upX) * y > level;
    const facing = Math.max(
      localPushX * vertices[vertex + VertexField.NormalX] + localPushY * vertices[vertex + VertexField.NormalY],
      localPushX * vertices[before + VertexField.NormalX] + localPushY * vertices[before + VertexField.NormalY],
    );
    if (isAbove && facing > FACING_COSINE) return false;
    if (localPushX * x + localPushY * y > foremost) {
      foremost = localPushX * x + localPushY * y;
      foremostIsAbove = isAbove;
    }
  }
  return !foremostIsAbove;
}
