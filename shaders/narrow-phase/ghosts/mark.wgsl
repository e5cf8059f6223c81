// One thread per contact that may lie on a seam: marks it a ghost if another contact of its bucket hides it, or chooses
// an edge for it if it is wedged. Writes only its own colour and forced collision, which no other thread reads here.

#import "../wedges.wgsl"
#import "./entry.wgsl"

var<storage, read> seams: array<u32>;
var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;

// The entry's piece of the surface, which with its last bit flipped it names as the slider.
fn pieceOf(entry: u32) -> Collider {
  return colliders[keyOf(entry ^ 1).x];
}

// From the surface to the slider.
fn pushOf(entry: u32) -> vec2f {
  return select(-1.0, 1.0, (entry & 1) == 1) * contacts.items[placeOf(entry)].normal;
}

fn isCorner(entry: u32) -> bool {
  return (pairs[entry >> 1].flags & IS_CORNER) != 0;
}

fn isAhead(entry: u32) -> bool {
  return (pairs[entry >> 1].flags & AHEAD) != 0;
}

// Whether `entry` pushes another way than the face contact `cover`, from a feature behind that face.
fn covers(cover: u32, entry: u32) -> bool {
  let up = pushOf(cover);
  let push = pushOf(entry);
  if isCorner(cover) || (!isCorner(entry) && dot(up, push) > SAME_FACE_COSINE) {
    return false;
  }

  // The height of the face over the origin of the entry's piece of the surface.
  let piece = pieceOf(entry);
  let pose = poses[piece.body];
  let heights = vec2f(dot(up, contacts.items[placeOf(cover)].anchor1), dot(up, contacts.items[placeOf(cover)].anchor2));
  let levels = heights - contacts.items[placeOf(cover)].separations / 2.0;
  var level = dot(up, centerFrom(pose.cell, pose.offset, poses[pairs[cover >> 1].bodyB])) + max(levels.x, levels.y);
  if isAhead(cover) {
    // Its lower point is on the face, and is taken from the surface's own centre of mass.
    let isOnA = (cover & 1) == 1;
    let surface = poses[select(pairs[cover >> 1].bodyB, pairs[cover >> 1].bodyA, isOnA)];
    let toB = select(vec2f(), contacts.items[placeOf(cover)].centerOffset, isOnA);
    level = dot(up, centerFrom(pose.cell, pose.offset, surface) + toB) + min(heights.x, heights.y);
  }
  level += FLUSH_TOLERANCE * plan.unit - piece.radius * dot(up, push);

  // The feature is the piece's foremost vertex along the push, and the edges that face that way.
  let localUp = unrotate(pose.rotation, up);
  let localPush = unrotate(pose.rotation, push);
  var foremost = -3e38;
  var foremostIsAbove = false;
  var before = vertices[piece.firstVertex + piece.vertexCount - 1].normal;
  for (var i = 0u; i < piece.vertexCount; i++) {
    let vertex = vertices[piece.firstVertex + i];
    let isAbove = dot(localUp, vertex.point) > level;
    if isAbove && max(dot(localPush, vertex.normal), dot(localPush, before)) > FACING_COSINE { return false; }
    if dot(localPush, vertex.point) > foremost {
      foremost = dot(localPush, vertex.point);
      foremostIsAbove = isAbove;
    }
    before = vertex.normal;
  }
  return !foremostIsAbove;
}

// Of two contacts that cover each other only the deeper hides the other, so one always remains.
// A contact ahead hides only others ahead, and anything that covers it may hide it.
fn hides(cover: u32, entry: u32) -> bool {
  let isAlike = isAhead(cover) == isAhead(entry);
  let coverGaps = contacts.items[placeOf(cover)].separations;
  let entryGaps = contacts.items[placeOf(entry)].separations;
  let excess = min(coverGaps.x, coverGaps.y) - min(entryGaps.x, entryGaps.y);
  let mayHide = isAhead(entry) || (isAlike && excess < FEATURE_TOLERANCE * plan.unit);
  return mayHide && covers(cover, entry) && (!isAlike || excess < 0.0 || !covers(entry, cover));
}

// The next entry of the same slider and surface as `entry`, from `link` on; or NONE.
fn nextMate(entry: u32, link: u32) -> u32 {
  var other = link - 1;
  while other != NONE && (other == entry || any(keyOf(other) != keyOf(entry))) {
    other = linkOf(other) - 1;
  }
  return other;
}

fn linkOf(entry: u32) -> u32 {
  return pairs[entry >> 1].impulses[entry & 1];
}

// What becomes of a contact: it stays, it is a ghost, or else the collision to force.
const STAYS = NONE;
const DROPPED = NONE - 1;

fn fateIfBuried(entry: u32, firstMate: u32, isDeep: bool, isHidden: bool) -> u32 {
  let piece = pieceOf(entry);
  let frame = poses[piece.body];
  let push = unrotate(frame.rotation, pushOf(entry));
  let feature = featureAlong(piece, push, isDeep);
  var isBuried = vec3(false);
  var isHollow = vec2(false);
  for (var mate = select(firstMate, NONE, feature.isFace && !isDeep); mate != NONE; mate = nextMate(entry, linkOf(mate))) {
    let neighbour = placeIn(frame, pieceOf(mate), poses[pieceOf(mate).body]);
    let up = unrotate(frame.rotation, pushOf(mate));
    isBuried |= burials(neighbour, piece, feature, push);
    for (var side = 0u; side < 2; side++) { isHollow[side] |= meetsInHollow(neighbour, piece, feature.index, feature.beside[side], up); }
  }
  if !isBuried.z { return select(STAYS, DROPPED, isHidden); }

  let slider = pieceOf(entry ^ 1);
  let pose = poses[slider.body];
  let leads = (rotate(pose.rotation, slider.centroid) - centerFrom(pose.cell, pose.offset, poses[pairs[entry >> 1].bodyB])).xyxy
    - anchorsOf(contacts.items[placeOf(entry)]);
  let localLeads = vec4f(unrotate(frame.rotation, leads.xy), unrotate(frame.rotation, leads.zw));
  let edge = exposedEdge(piece, feature, isBuried.xy, placeIn(frame, slider, pose), localLeads);
  if edge == NONE { return DROPPED; }
  let planes = select(vec2u(), vec2u(PAST_END, PAST_START), isHollow & vec2(!isDeep));
  let plane = select(planes.x, planes.y, edge == feature.index);
  let isPlain = !isHidden && !isCorner(entry) && !isAhead(entry);
  // Being wedged comes first: what hides such a contact may be wedged too.
  let isRemade = isDeep || plane != 0 || (isPlain && dot(push, vertices[piece.firstVertex + edge].normal) > REMAKE_COSINE);
  return select(DROPPED, plane + 2 * edge + (entry & 1), isRemade);
}

fn visit(entry: u32) {
  let firstMate = nextMate(entry, seams[bucketOf(keyOf(entry))]);
  if firstMate == NONE { return; }
  var isHidden = false;
  for (var mate = firstMate; mate != NONE && !isHidden; mate = nextMate(entry, linkOf(mate))) { isHidden = hides(mate, entry); }
  let gaps = contacts.items[placeOf(entry)].separations;
  let gap = min(gaps.x, gaps.y);
  let isDeep = !isCorner(entry) && gap < -WEDGE_DEPTH * plan.unit && pieceOf(entry ^ 1).vertexCount > 1;
  var fate = select(STAYS, DROPPED, isHidden);
  if (isDeep || isCorner(entry) || isAhead(entry) || gap > FEATURE_TOLERANCE * plan.unit) && pieceOf(entry).vertexCount > 1 {
    fate = fateIfBuried(entry, firstMate, isDeep, isHidden);
  }
  if fate == DROPPED {
    pairs[entry >> 1].color = GHOST;
  } else if fate != STAYS && pairs[entry >> 1].impulses[2] == NONE {
    pairs[entry >> 1].impulses[2] = fate;
  }
}
