// One thread per contact that may lie on a seam: notes whether its feature is buried, and if not, marks it a ghost if another contact of
// its bucket hides it. Writes only its own colour and burials, which no other thread reads here.

#import "./mates.wgsl"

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

fn visit(entry: u32) {
  let isWedged = isDeep(entry);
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
    if select(isWedged && isHidden, !(isWedged && isHidden), isLast) && isBuried(select(mate, entry, isLast)) {
      isOwnBuried = isLast;
      // A contact with a buried feature does not last as it is, so it cannot stand in for a deep one.
      isHidden &= isLast;
    }
  }
  if isOwnBuried {
    seams[entry >> 1].burials[entry & 1] = select(BURIED, BURIED_AND_HIDDEN, isHidden);
  } else if isHidden {
    recolor(entry >> 1, GHOST);
  }
}
