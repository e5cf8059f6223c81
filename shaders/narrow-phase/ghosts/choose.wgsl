// One thread per contact that may lie on a seam: if its feature is buried, chooses an edge for it or marks it a ghost.
// Writes only its own colour and forced collision, which no other thread reads here.

#import "../wedges.wgsl"
#import "./mates.wgsl"

// How far B moves against A before they meet, m.
fn leadOf(entry: u32) -> vec2f {
  let own = entryAt(entry >> 1);
  let a = poses[own.bodyA];
  let offset = centerFrom(a.cell, a.offset, poses[own.bodyB]) - rotate(a.rotation, a.center);
  return select(vec2f(), centerOffsetOf(entry) - offset, isAhead(entry));
}

// The collision to force on it, or NONE for a ghost.
fn fateOf(entry: u32, isHidden: bool) -> u32 {
  let isWedged = isDeep(entry);
  let site = siteOfEntry(entry);
  let frame = poses[colliders[site.piece].body];
  let slider = placeIn(frame, pieceOf(entry ^ 1));
  let lead = select(-1.0, 1.0, (entry & 1) == 1) * unrotate(frame.rotation, leadOf(entry));
  let centroid = slider.origin + rotate(slider.rotation, colliders[slider.slot].centroid) + lead;
  let edges = edgesBeside(site);
  var isRuledOut = vec2(site.isFace && !isWedged);
  var isHollow = vec2(false);
  var mate = NONE;
  while !all(isRuledOut) {
    mate = nextMate(entry, mate);
    if mate == NONE { break; }
    let neighbour = placeIn(poses[colliders[afresh(site.piece, 1)].body], pieceOf(mate));
    var isDoubtful = vec2(false);
    for (var side = 0u; side < 2; side++) {
      let verdict = verdictOn(edges[side], site, neighbour, unrotate(frame.rotation, pushOf(mate)), centroid, isWedged);
      isRuledOut[side] |= verdict.isRuledOut;
      isDoubtful[side] = verdict.isDoubtful;
      isHollow[side] |= verdict.isHollow;
    }
    if any(isDoubtful & !isRuledOut) && !isBuried(mate) { isRuledOut |= isDoubtful; }
  }
  let edge = exposedEdge(site, isRuledOut, placeIn(poses[colliders[afresh(site.piece, 0)].body], afresh(slider.slot, 0)), centroid);
  if edge == NONE { return NONE; }
  let planes = select(vec2u(), vec2u(PAST_END, PAST_START), isHollow);
  let plane = select(planes.x, planes.y, edge == site.feature);
  let isPlain = !isHidden && !isCorner(entry) && !isAhead(entry);
  let isRemade = isWedged || plane != 0 || (isPlain && dot(site.push, vertices[colliders[site.piece].firstVertex + edge].normal) > REMAKE_COSINE);
  return select(NONE, plane + 2 * edge + (entry & 1), isRemade);
}

fn visit(entry: u32) {
  let burial = seams[entry >> 1].burials[entry & 1];
  if burial != 0 {
    let fate = fateOf(entry, burial == BURIED_AND_HIDDEN);
    if fate == NONE {
      recolor(entry >> 1, GHOST);
    } else if seams[entry >> 1].forced == NONE {
      seams[entry >> 1].forced = fate;
    }
  }
}
