// Contacts between hulls of two or more vertices: polygons, capsules and segments, rounded or not.

#import "../common/shrink.wgsl"
#import "./manifold.wgsl"

// How much further apart than usual the points of two edges may be, since a turn can close them, m.
var<private> tipping: f32;

// The edge of one hull that the other lies furthest outside of.
struct Axis {
  edge: u32,
  // The other hull's vertex that lies lowest over that edge.
  deepest: u32,
  // That vertex's height over the edge, radii aside, m.
  height: f32,
}

// Most hulls have no more than four vertices, which are then loaded once. With fewer, the last is repeated.
fn firstFourOf(hull: Hull) -> mat4x2f {
  let last = hull.count - 1;
  let first = pointOf(hull, 0);
  var four = mat4x2f(first, first, first, first);
  if last != 0 { four = mat4x2f(first, pointOf(hull, 1), pointOf(hull, min(2, last)), pointOf(hull, min(3, last))); }
  return four;
}

// The vertex of a hull that lies lowest along a direction, as the `deepest` and the `height` of an axis.
fn lowestOf(hull: Hull, firstFour: mat4x2f, direction: vec2f) -> Axis {
  let levels = direction * firstFour;
  var lowest = min(min(levels.x, levels.y), min(levels.z, levels.w));
  var deepest = min(select(select(select(3u, 2u, levels.z == lowest), 1u, levels.y == lowest), 0u, levels.x == lowest), hull.count - 1);
  if hull.count > 4 {
    for (var j = 4u; j < hull.count; j++) {
      let level = dot(direction, pointOf(hull, j));
      deepest = select(deepest, j, level < lowest);
      lowest = min(lowest, level);
    }
  }
  return Axis(0, deepest, lowest);
}

// Among the edges from `first` up to `end`.
fn findAxis(hull: Hull, other: Hull, otherFour: mat4x2f, first: u32, end: u32) -> Axis {
  var best = Axis(0, 0, -3e38);
  for (var edge = first; edge < end; edge++) {
    let normal = normalOf(hull, edge);
    let lowest = lowestOf(other, otherFour, normal);
    let height = lowest.height - dot(normal, pointOf(hull, edge));
    if height > best.height { best = Axis(edge, lowest.deepest, height); }
  }
  return best;
}

// Whether both edges at a vertex lead away from `direction`. If two vertices each face the other so, they are closest.
fn pointsAlong(hull: Hull, vertex: u32, direction: vec2f) -> bool {
  let before = previousVertex(hull, vertex);
  return cross2(normalOf(hull, vertex), direction) <= 0.0 && cross2(normalOf(hull, before), direction) >= 0.0;
}

fn collideOnAxis(reference: Hull, incident: Hull, axis: Axis, isForced: bool) -> Manifold {
  let start = axis.edge;
  let end = nextVertex(reference, start);
  let normal = normalOf(reference, start);

  // Of the two edges at the deepest vertex, take the one that faces the reference edge more squarely.
  // The incident edge runs the other way, so its `head` lies toward the reference edge's start.
  let before = previousVertex(incident, axis.deepest);
  let facesBetter = dot(normal, normalOf(incident, before)) < dot(normal, normalOf(incident, axis.deepest));
  let tail = select(axis.deepest, before, facesBetter);
  let head = nextVertex(incident, tail);

  // Coordinates along the reference edge.
  let startPoint = pointOf(reference, start);
  let endPoint = pointOf(reference, end);
  let headPoint = pointOf(incident, head);
  let tailPoint = pointOf(incident, tail);
  let atStart = cross2(normal, startPoint);
  let atEnd = cross2(normal, endPoint);
  let atHead = cross2(normal, headPoint);
  let atTail = cross2(normal, tailPoint);

  let unit = unitOfBoth(reference.flags, incident.flags);
  let radii = reference.radius + incident.radius;
  let edgesMiss = atTail < atStart || atHead > atEnd;
  let atDeepest = select(atTail, atHead, axis.deepest == head);
  var keepsDeepest = edgesMiss;
  if isForced && edgesMiss { return NO_MANIFOLD; }
  if !isForced && (edgesMiss || (radii > 0.0 && (atDeepest < atStart || atDeepest > atEnd))) {
    // The closest features may be two corners, which no edge's normal would separate properly.
    let corner = select(end, start, atDeepest < atStart);
    let cornerPoint = select(endPoint, startPoint, atDeepest < atStart);
    let isHeadNearer = distance(cornerPoint, headPoint) < distance(cornerPoint, tailPoint);
    let nearest = select(tail, head, isHeadNearer);
    let between = select(tailPoint, headPoint, isHeadNearer) - cornerPoint;
    // Edges that overlap keep their two points until the corners are clearly off the axis.
    let isOnAxis = length(between) <= axis.height + FEATURE_TOLERANCE * unit;
    let cornersFace = pointsAlong(reference, corner, between) && pointsAlong(incident, nearest, -between);
    if cornersFace && (edgesMiss || !isOnAxis) {
      // Sharp corners that face each other are left to slide past.
      if radii == 0.0 { return NO_MANIFOLD; }
      return collideCorners(reference, corner, incident, nearest);
    }
    keepsDeepest |= isOnAxis && nearest == axis.deepest;
  }

  // From here on, x is the head's end of the clipped edge and y the tail's.
  let level = dot(normal, startPoint);
  let heights = vec2f(dot(normal, headPoint), dot(normal, tailPoint)) - level;
  let unclipped = vec2f(atHead, atTail);
  let isDeepest = vec2u(head, tail) == vec2u(axis.deepest);
  let clipped = clamp(unclipped, vec2f(atStart), vec2f(atEnd));
  let isKept = isDeepest & vec2(keepsDeepest);
  let towardTail = select((clipped - atHead) / max(atTail - atHead, 1e-30), vec2f(0.0, 1.0), isKept | (clipped == unclipped));
  // Between two corners, the surfaces meet where the radii divide the way.
  let along = select(clipped, mix(clipped, unclipped, select(1.0, reference.radius / radii, radii > 0.0)), isKept);
  let separations = heights.x + towardTail * (heights.y - heights.x) - radii;
  let across = level + reference.radius + separations / 2.0;
  let tangent = perpendicular(normal);
  // With nothing to clip to, the deepest vertex stands alone.
  let isPoint = (separations <= vec2f(SPECULATIVE_DISTANCE * unit + tipping)) & (vec2(!edgesMiss) | isDeepest);
  var manifold = Manifold(normal, NO_POINT, NO_POINT, false);
  if isPoint.y {
    manifold.point1 = ManifoldPoint(across.y * normal + along.y * tangent, separations.y, featureOf(end, tail));
  }
  if isPoint.x {
    manifold.point2 = manifold.point1;
    manifold.point1 = ManifoldPoint(across.x * normal + along.x * tangent, separations.x, featureOf(start, head));
  }
  return manifold;
}

// The best separating axis of two hulls, whose edge the one that faces it is clipped to.
struct Reference {
  axis: Axis,
  isB: bool,
  // Whether they are near enough for a contact.
  isNear: bool,
}

fn referenceOf(a: Hull, b: Hull) -> Reference {
  let unit = unitOfBoth(a.flags, b.flags);
  let reach = a.radius + b.radius + SPECULATIVE_DISTANCE * unit;
  var reference = Reference(findAxis(a, b, firstFourOf(b), 0, a.count), false, false);
  if reference.axis.height <= reach {
    let axisB = findAxis(b, a, firstFourOf(a), 0, b.count);
    reference.isNear = axisB.height <= reach;
    reference.isB = axisB.height > reference.axis.height + FEATURE_TOLERANCE * unit;
    if reference.isB { reference.axis = axisB; }
  }
  return reference;
}

// The contact on the reference edge that `forced` names; see the CPU twin.
fn collideOnEdge(reference: Hull, forced: u32, incident: Hull) -> Manifold {
  let edge = (forced % PAST_START) >> 1;
  let axis = findAxis(reference, incident, firstFourOf(incident), edge, edge + 1);
  let normal = normalOf(reference, edge);
  let deepest = pointOf(incident, axis.deepest);
  let isPastStart = (forced & PAST_START) != 0;
  let far = pointOf(reference, select(edge, nextVertex(reference, edge), isPastStart));
  let separation = axis.height - reference.radius - incident.radius;
  if forced < PAST_START || select(-1.0, 1.0, isPastStart) * cross2(normal, deepest - far) > 0.0 || separation < -SLOP * unitOfBoth(reference.flags, incident.flags) {
    if incident.count == 1 { return NO_MANIFOLD; }
    return collideOnAxis(reference, incident, axis, true);
  }
  return Manifold(normal, ManifoldPoint(deepest - incident.radius * normal, separation, featureOf(edge, axis.deepest)), NO_POINT, false);
}
