// Contacts between hulls of two or more vertices: polygons, capsules and segments, rounded or not.

#import "./manifold.wgsl"

// The edge of one hull that the other lies furthest outside of.
struct Axis {
  edge: u32,
  // The other hull's vertex that lies lowest over that edge.
  deepest: u32,
  // That vertex's height over the edge, radii aside, m.
  height: f32,
}

fn findAxis(hull: Hull, other: Hull) -> Axis {
  var best = Axis(0, 0, -3e38);
  for (var edge = 0u; edge < hull.count; edge++) {
    let normal = normalOf(hull, edge);
    var lowest = 3e38;
    var deepest = 0u;
    for (var j = 0u; j < other.count; j++) {
      let level = dot(normal, pointOf(other, j));
      if level < lowest {
        lowest = level;
        deepest = j;
      }
    }
    let height = lowest - dot(normal, pointOf(hull, edge));
    if height > best.height { best = Axis(edge, deepest, height); }
  }
  return best;
}

// Whether both edges at a vertex lead away from `direction`. If two vertices each face the other so, they are closest.
fn pointsAlong(hull: Hull, vertex: u32, direction: vec2f) -> bool {
  let before = previousVertex(hull, vertex);
  return cross2(normalOf(hull, vertex), direction) <= 0.0 && cross2(normalOf(hull, before), direction) >= 0.0;
}

fn collideOnAxis(reference: Hull, incident: Hull, axis: Axis) -> Manifold {
  let start = axis.edge;
  let end = nextVertex(reference, start);
  let normal = normalOf(reference, start);

  // Of the two edges at the deepest vertex, take the one that faces the reference edge more squarely.
  // It runs the other way, so its `head` lies toward the reference edge's start.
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

  let radii = reference.radius + incident.radius;
  let edgesMiss = atTail < atStart || atHead > atEnd;
  // The incident vertex that may be nearest to a corner of the reference edge, and that corner.
  let outlier = select(axis.deepest, select(head, tail, atTail < atStart), edgesMiss);
  let atOutlier = select(atTail, atHead, outlier == head);
  let corner = select(end, start, atOutlier < atStart);
  if (edgesMiss || radii > 0.0) && (atOutlier < atStart || atOutlier > atEnd) {
    let between = select(tailPoint, headPoint, outlier == head) - select(endPoint, startPoint, corner == start);
    // Edges that overlap keep their two points until the corners are clearly off the axis.
    let isOffAxis = edgesMiss || length(between) > axis.height + FEATURE_TOLERANCE;
    if isOffAxis && pointsAlong(reference, corner, between) && pointsAlong(incident, outlier, -between) {
      // Sharp corners that face each other are left to slide past.
      if radii == 0.0 { return NO_MANIFOLD; }
      return collideCorners(reference, corner, incident, outlier);
    }
  }

  // From here on, x is the head's end of the clipped edge and y the tail's.
  let level = dot(normal, startPoint);
  let heights = vec2f(dot(normal, headPoint), dot(normal, tailPoint)) - level;
  let unclipped = vec2f(atHead, atTail);
  let along = select(clamp(unclipped, vec2f(atStart), vec2f(atEnd)), unclipped, edgesMiss);
  let towardTail = select((along - atHead) / max(atTail - atHead, 1e-30), vec2f(0.0, 1.0), along == unclipped);
  let separations = heights.x + towardTail * (heights.y - heights.x) - radii;
  let across = level + reference.radius + separations / 2.0;
  let tangent = perpendicular(normal);
  // With nothing to clip to, the deepest vertex stands alone.
  let isKept = (separations <= vec2f(SPECULATIVE_DISTANCE)) & (vec2(!edgesMiss) | (vec2u(head, tail) == vec2u(axis.deepest)));
  var manifold = Manifold(normal, NO_POINT, NO_POINT);
  if isKept.y {
    manifold.point1 = ManifoldPoint(across.y * normal + along.y * tangent, separations.y, featureOf(end, tail));
  }
  if isKept.x {
    manifold.point2 = manifold.point1;
    manifold.point1 = ManifoldPoint(across.x * normal + along.x * tangent, separations.x, featureOf(start, head));
  }
  return manifold;
}

// Takes the best separating axis as the reference edge, and clips the edge that faces it.
fn collidePolygons(a: Hull, b: Hull) -> Manifold {
  let reach = a.radius + b.radius + SPECULATIVE_DISTANCE;
  var axis = findAxis(a, b);
  if axis.height > reach { return NO_MANIFOLD; }
  let axisB = findAxis(b, a);
  if axisB.height > reach { return NO_MANIFOLD; }

  var reference = a;
  var incident = b;
  let isSwapped = axisB.height > axis.height + FEATURE_TOLERANCE;
  if isSwapped {
    reference = b;
    incident = a;
    axis = axisB;
  }
  let manifold = collideOnAxis(reference, incident, axis);
  if isSwapped { return swapSides(manifold); }
  return manifold;
}
