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
import { unitOfPair } from "../../model/shrink.ts";
import { ContactField, PairField, type PairList } from "../broad-phase/pair-list.ts";
import { Burial, NO_EDGE } from "./burial.ts";
import { Wedges } from "./wedges.ts";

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
  /** For the entry that is being judged, and for one of its mates. */
  private readonly burial = new Burial();
  private readonly mateBurial = new Burial();
  private readonly wedges = new Wedges(this.burial);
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

  /** Compares an entry with its mates, the others of its slider and surface, in the bucket that starts at `first`. */
  private judge(model: Model, list: PairList, entry: number, first: number): void {
    const { entries, links, wedges, burial, mateBurial } = this;
    const { pairs } = list;
    const firstMate = this.nextMate(pairs, entry, first);
    if (firstMate === NO_ENTRY) return;
    const color = (entry >> 1) * PairField.Stride + PairField.Color;
    const isDeep = mayBeWedged(model, list, entry);
    let isHidden = false;
    // A contact with a buried feature does not last as it is, so it cannot stand in for a deep one.
    for (let i = firstMate; i !== NO_ENTRY && !isHidden; i = this.nextMate(pairs, entry, links[i])) {
      isHidden =
        hides(model, list, entries[i], entry) && !(isDeep && this.isBuried(model, list, entries[i], first, mateBurial));
    }
    if ((isDeep && isHidden) || !this.isBuried(model, list, entry, first, burial)) {
      if (isHidden) pairs[color] = GHOST;
      return;
    }
    const edge = isDeep || !burial.isFace ? this.exposedEdge(model, list, entry, first, isDeep) : NO_EDGE;
    const plane = edge === NO_EDGE ? 0 : wedges.planeOf(edge);
    const isPlain = !isHidden && !isCorner(list, entry) && !isAhead(pairs, entry);
    if (edge === NO_EDGE || !(isDeep || plane !== 0 || (isPlain && wedges.isAlongPush(edge)))) pairs[color] = GHOST;
    else if (!this.wedged.has(entry >> 1)) this.wedged.set(entry >> 1, plane + 2 * edge + (entry & 1));
  }

  /** The place in `entries` of the next mate of `entry`, from `link` on; or NO_ENTRY. */
  private nextMate(pairs: Int32Array, entry: number, link: number): number {
    const { entries, links } = this;
    for (let i = link; i !== NO_ENTRY; i = links[i]) {
      const other = entries[i];
      if (other === entry || sliderOf(pairs, other) !== sliderOf(pairs, entry)) continue;
      if (surfaceOf(pairs, other) === surfaceOf(pairs, entry)) return i;
    }
    return NO_ENTRY;
  }

  /** Whether the piece of one of its mates buries an entry's feature. If so, `burial` is left on that entry. */
  private isBuried(model: Model, list: PairList, entry: number, first: number, burial: Burial): boolean {
    const { entries, links } = this;
    const { pairs } = list;
    if (!hasEdges(model, pieceOf(pairs, entry))) return false;
    describeContact(model, list, entry, burial);
    burial.begin(model, pieceOf(pairs, entry), sliderOf(pairs, entry));
    for (let i = this.nextMate(pairs, entry, first); i !== NO_ENTRY; i = this.nextMate(pairs, entry, links[i])) {
      burial.neighbour.place(model, pieceOf(pairs, entries[i]));
      if (burial.buriesFeature()) return true;
    }
    return false;
  }

  /** The edge on which the contact of an entry that has just been found buried could be made again; or NO_EDGE. */
  private exposedEdge(model: Model, list: PairList, entry: number, first: number, isDeep: boolean): number {
    const { entries, links, wedges } = this;
    const { pairs, contacts } = list;
    const at = (entry >> 1) * ContactField.Stride;
    wedges.leadX = isAhead(pairs, entry) ? signOf(entry) * contacts[at + ContactField.LeadX] : 0;
    wedges.leadY = isAhead(pairs, entry) ? signOf(entry) * contacts[at + ContactField.LeadY] : 0;
    wedges.begin(model, sliderOf(pairs, entry));
    for (let i = this.nextMate(pairs, entry, first); i !== NO_ENTRY; i = this.nextMate(pairs, entry, links[i])) {
      const mate = entries[i];
      wedges.upX = signOf(mate) * contacts[(mate >> 1) * ContactField.Stride + ContactField.NormalX];
      wedges.upY = signOf(mate) * contacts[(mate >> 1) * ContactField.Stride + ContactField.NormalY];
      const doubtful = wedges.addNeighbour(model, pieceOf(pairs, mate), isDeep);
      if (doubtful !== 0 && !this.isBuried(model, list, mate, first, this.mateBurial)) wedges.ruleOut(doubtful);
    }
    return wedges.exposedEdge();
  }
}

/** Gives `burial` an entry's push, and its points on the piece as that stands now. */
function describeContact(model: Model, { pairs, contacts }: PairList, entry: number, burial: Burial): void {
  const bodies = model.bodies.rows;
  const at = (entry >> 1) * ContactField.Stride;
  const bodyB = pairs[(entry >> 1) * PairField.Stride + PairField.BodyB] * BodyField.Stride;
  // If B is the slider, the points of a contact ahead are given from where B will be.
  const isLed = (entry & 1) === 1 && isAhead(pairs, entry);
  const x = centerX(bodies, bodyB) + (isLed ? contacts[at + ContactField.LeadX] : 0);
  const y = centerY(bodies, bodyB) + (isLed ? contacts[at + ContactField.LeadY] : 0);
  for (let i = 0; i < 4; i++) burial.points[i] = (i & 1 ? y : x) + contacts[at + ContactField.Anchor1X + i];
  burial.pushX = signOf(entry) * contacts[at + ContactField.NormalX];
  burial.pushY = signOf(entry) * contacts[at + ContactField.NormalY];
}

/** Whether an entry's slider has edges, and lies deep enough in its piece. */
function mayBeWedged(model: Model, list: PairList, entry: number): boolean {
  const { pairs, contacts } = list;
  const at = (entry >> 1) * ContactField.Stride;
  const gap = Math.min(contacts[at + ContactField.Separation1], contacts[at + ContactField.Separation2]);
  return (
    gap < -WEDGE_DEPTH * unitOf(model, pairs, entry) &&
    !isCorner(list, entry) &&
    hasEdges(model, sliderOf(pairs, entry))
  );
}

function unitOf({ colliders }: Model, pairs: Int32Array, entry: number): number {
  return unitOfPair(colliders.rows, sliderOf(pairs, entry), pieceOf(pairs, entry));
}

function hasEdges(model: Model, collider: number): boolean {
  return model.colliders.rows[collider * ColliderField.Stride + ColliderField.VertexCount] > 1;
}

function sliderOf(pairs: Int32Array, entry: number): number {
  return pairs[(entry >> 1) * PairField.Stride + PairField.ColliderA + (entry & 1)];
}

/** With its last bit flipped, an entry names the piece of the surface as its slider. */
function pieceOf(pairs: Int32Array, entry: number): number {
  return sliderOf(pairs, entry ^ 1);
}

/** The factor that makes a contact's normal lead from the surface to the slider. */
function signOf(entry: number): number {
  return 2 * (entry & 1) - 1;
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

function isCorner({ contacts }: PairList, entry: number): boolean {
  return contacts[(entry >> 1) * ContactField.Stride + ContactField.IsCorner] === 1;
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
  if (!isEntryAhead && excess >= FEATURE_TOLERANCE * unitOf(model, pairs, entry)) return false;
  return covers(model, list, cover, entry) && (excess < 0 || !covers(model, list, entry, cover));
}

/** Whether `entry` pushes another way than the face contact `cover`, from a feature behind that face. */
function covers(model: Model, { pairs, contacts }: PairList, cover: number, entry: number): boolean {
  const coverAt = (cover >> 1) * ContactField.Stride;
  const entryAt = (entry >> 1) * ContactField.Stride;
  if (contacts[coverAt + ContactField.IsCorner] === 1) return false;
  const upX = signOf(cover) * contacts[coverAt + ContactField.NormalX];
  const upY = signOf(cover) * contacts[coverAt + ContactField.NormalY];
  const pushX = signOf(entry) * contacts[entryAt + ContactField.NormalX];
  const pushY = signOf(entry) * contacts[entryAt + ContactField.NormalY];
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
  level +=
    FLUSH_TOLERANCE * unitOf(model, pairs, entry) -
    colliders[collider + ColliderField.Radius] * (upX * pushX + upY * pushY);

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
