// One thread per contact that may lie on a seam: marks it a ghost if another contact of its bucket hides it, or chooses
// an edge for it if it is wedged. Writes only its own colour and forced collision, which no other thread reads here.

#import "../../common/afresh.wgsl"
#import "../../common/shrink.wgsl"
#import "../wedges.wgsl"
#import "./entry.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;

// The entry's piece of the surface, which with its last bit flipped it names as the slider.
fn pieceOf(entry: u32) -> u32 {
  return sliderOf(entry ^ 1);
}

// Its normal, and then its separations.
fn planeOf(entry: u32) -> vec4f {
  return contacts.tiles[entry / (2 * TILE)].planes[entry / 2 % TILE];
}

fn anchorsOf(entry: u32) -> vec4f {
  return contacts.tiles[entry / (2 * TILE)].anchors[entry / 2 % TILE];
}

fn centerOffsetOf(entry: u32) -> vec2f {
  return contacts.tiles[entry / (2 * TILE)].offsets[entry / 2 % TILE].xy;
}

// From the surface to the slider.
fn pushOf(entry: u32) -> vec2f {
  return select(-1.0, 1.0, (entry & 1) == 1) * planeOf(entry).xy;
}

fn isCorner(entry: u32) -> bool {
  return (flagsOf(entry) & IS_CORNER) != 0;
}

fn isAhead(entry: u32) -> bool {
  return (flagsOf(entry) & AHEAD) != 0;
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
  let pose = poses[colliders[piece].body];
  let anchors = anchorsOf(cover);
  let heights = up * mat2x2f(anchors.xy, anchors.zw);
  let levels = heights - planeOf(cover).zw / 2.0;
  // The lower point of a contact ahead is on the face, and is taken from the surface's own centre of mass.
  let isFromA = isAhead(cover) && (cover & 1) == 1;
  let base = centerFrom(pose.cell, pose.offset, poses[colliders[sliderOf((cover | 1) - u32(isFromA))].body]);
  var level = dot(up, base + select(vec2f(), centerOffsetOf(cover), isFromA)) + select(max(levels.x, levels.y), min(heights.x, heights.y), isAhead(cover));
  level += FLUSH_TOLERANCE * unitOf(flagsOf(entry)) - colliders[piece].radius * dot(up, push);

  // The feature is the piece's foremost vertex along the push, and the edges that face that way.
  let localUp = unrotate(pose.rotation, up);
  let localPush = unrotate(pose.rotation, push);
  var foremost = -3e38;
  var foremostIsAbove = false;
  var before = vertices[colliders[piece].firstVertex + colliders[piece].vertexCount - 1].normal;
  for (var i = 0u; i < colliders[piece].vertexCount; i++) {
    let vertex = vertices[colliders[piece].firstVertex + i];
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
  let coverGaps = planeOf(cover).zw;
  let entryGaps = planeOf(entry).zw;
  let excess = min(coverGaps.x, coverGaps.y) - min(entryGaps.x, entryGaps.y);
  let mayHide = isAhead(entry) || (isAlike && excess < FEATURE_TOLERANCE * unitOf(flagsOf(entry)));
  // It must cover the entry; and if the two are alike and it is no deeper, not be covered in turn.
  var isHidden = mayHide;
  for (var turn = 0u; turn <= u32(isAlike && excess >= 0.0) && isHidden; turn++) {
    isHidden = covers(select(cover, entry, turn == 1), select(entry, cover, turn == 1)) == (turn == 0);
  }
  return isHidden;
}

// The next entry of the same slider and surface as `entry`, after `mate` or with NONE from the start; or NONE.
fn nextMate(entry: u32, mate: u32) -> u32 {
  let key = keyOf(entry);
  var other = mate;
  loop {
    if other == NONE { other = atomicLoad(&seamBuckets[bucketOf(key)]) - 1; } else { other = seams[other >> 1].links[other & 1] - 1; }
    if other == NONE || (other != entry && all(keyOf(other) == key)) { break; }
  }
  return other;
}

// How far B moves against A before they meet, m.
fn leadOf(entry: u32) -> vec2f {
  let own = entryAt(entry >> 1);
  let a = poses[own.bodyA];
  let offset = centerFrom(a.cell, a.offset, poses[own.bodyB]) - rotate(a.rotation, a.center);
  return select(vec2f(), centerOffsetOf(entry) - offset, isAhead(entry));
}

fn siteOfEntry(entry: u32) -> Site {
  let piece = pieceOf(entry);
  let frame = poses[colliders[piece].body];
  // The points are given from B's centre of mass as they meet, and are taken here from the piece's own.
  let toB = select(vec2f(), centerOffsetOf(entry), (entry & 1) == 1);
  let anchors = toB.xyxy + anchorsOf(entry);
  let points = mat2x2f(frame.center + unrotate(frame.rotation, anchors.xy), frame.center + unrotate(frame.rotation, anchors.zw));
  return siteOf(piece, pieceOf(entry ^ 1), unrotate(frame.rotation, pushOf(entry)), points);
}

// Whether the piece of one of its mates buries an entry's feature.
fn isBuried(entry: u32) -> bool {
  let site = siteOfEntry(entry);
  var isFound = false;
  var mate = NONE;
  while colliders[site.piece].vertexCount > 1 && !isFound {
    mate = nextMate(entry, mate);
    if mate == NONE { break; }
    isFound = buries(placeIn(poses[colliders[afresh(site.piece, 2)].body], pieceOf(mate)), site, site.feature, site.isFace);
  }
  return isFound;
}

// What becomes of a contact: it stays, it is a ghost, or else the collision to force.
const STAYS = NONE;
const DROPPED = NONE - 1;

fn fateOfBuried(entry: u32, isDeep: bool, isHidden: bool) -> u32 {
  let site = siteOfEntry(entry);
  let frame = poses[colliders[site.piece].body];
  let slider = placeIn(frame, pieceOf(entry ^ 1));
  let lead = select(-1.0, 1.0, (entry & 1) == 1) * unrotate(frame.rotation, leadOf(entry));
  let centroid = slider.origin + rotate(slider.rotation, colliders[slider.slot].centroid) + lead;
  let edges = edgesBeside(site);
  var isRuledOut = vec2(site.isFace && !isDeep);
  var isHollow = vec2(false);
  var mate = NONE;
  while !all(isRuledOut) {
    mate = nextMate(entry, mate);
    if mate == NONE { break; }
    let neighbour = placeIn(poses[colliders[afresh(site.piece, 1)].body], pieceOf(mate));
    var isDoubtful = vec2(false);
    for (var side = 0u; side < 2; side++) {
      let verdict = verdictOn(edges[side], site, neighbour, unrotate(frame.rotation, pushOf(mate)), centroid, isDeep);
      isRuledOut[side] |= verdict.isRuledOut;
      isDoubtful[side] = verdict.isDoubtful;
      isHollow[side] |= verdict.isHollow;
    }
    if any(isDoubtful & !isRuledOut) && !isBuried(mate) { isRuledOut |= isDoubtful; }
  }
  let edge = exposedEdge(site, isRuledOut, placeIn(poses[colliders[afresh(site.piece, 0)].body], afresh(slider.slot, 0)), centroid);
  if edge == NONE { return DROPPED; }
  let planes = select(vec2u(), vec2u(PAST_END, PAST_START), isHollow);
  let plane = select(planes.x, planes.y, edge == site.feature);
  let isPlain = !isHidden && !isCorner(entry) && !isAhead(entry);
  let isRemade = isDeep || plane != 0 || (isPlain && dot(site.push, vertices[colliders[site.piece].firstVertex + edge].normal) > REMAKE_COSINE);
  return select(DROPPED, plane + 2 * edge + (entry & 1), isRemade);
}

fn visit(entry: u32) {
  let gaps = planeOf(entry).zw;
  let isDeep = !isCorner(entry) && min(gaps.x, gaps.y) < -WEDGE_DEPTH * unitOf(flagsOf(entry)) && colliders[sliderOf(entry)].vertexCount > 1;
  var isHidden = false;
  var isOwnBuried = false;
  var mate = NONE;
  // After its mates, the same code asks whether its own feature is buried.
  for (var isLast = false; !isLast;) {
    let isFirst = mate == NONE;
    if !isHidden { mate = nextMate(entry, mate); }
    if isFirst && mate == NONE { return; }
    isLast = isHidden || mate == NONE;
    if !isLast { isHidden = hides(mate, entry); }
    if select(isDeep && isHidden, !(isDeep && isHidden), isLast) && isBuried(select(mate, entry, isLast)) {
      isOwnBuried = isLast;
      // A contact with a buried feature does not last as it is, so it cannot stand in for a deep one.
      isHidden &= isLast;
    }
  }
  var fate = select(STAYS, DROPPED, isHidden);
  if isOwnBuried { fate = fateOfBuried(entry, isDeep, isHidden); }
  if fate == DROPPED {
    recolor(entry >> 1, GHOST);
  } else if fate != STAYS && seams[entry >> 1].forced == NONE {
    seams[entry >> 1].forced = fate;
  }
}
