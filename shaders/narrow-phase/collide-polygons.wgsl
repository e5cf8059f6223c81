// Contacts between hulls of two or more vertices: polygons, capsules and segments, rounded or not.

#import "../common/step.wgsl"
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

// Whether both edges at a vertex lead away from `direction`.
fn pointsAlong(hull: Hull, vertex: u32, direction: vec2f) -> bool {
  let before = previousVertex(hull, vertex);
  return cross2(normalOf(hull, vertex), direction) <= 0.0 && cross2(normalOf(hull, before), direction) >= 0.0;
}

// Whether `corner` and the axis's deepest vertex are the hulls' closest points, clearly off the axis.
fn cornersAreNearest(reference: Hull, corner: u32, incident: Hull, axis: Axis) -> bool {
  let between = pointOf(incident, axis.deepest) - pointOf(reference, corner);
  return length(between) > axis.height + FEATURE_TOLERANCE
    && pointsAlong(reference, corner, between)
    && pointsAlong(incident, axis.deepest, -between);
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
  let headPoint = pointOf(incident, head);
  let tailPoint = pointOf(incident, tail);
  let atStart = cross2(normal, startPoint);
  let atEnd = cross2(normal, pointOf(reference, end));
  let atHead = cross2(normal, headPoint);
  let atTail = cross2(normal, tailPoint);

  let radii = reference.radius + incident.radius;
  var corners = vec2u(NONE);
  if atTail < atStart || atHead > atEnd {
    // The edges miss each other, so only rounding or an overlap can bring their corners together.
    if radii == 0.0 && axis.height > -FEATURE_TOLERANCE { return NO_MANIFOLD; }
    corners = select(vec2u(end, head), vec2u(start, tail), atTail < atStart);
  } else if radii > 0.0 {
    let atDeepest = select(atTail, atHead, axis.deepest == head);
    let corner = select(end, start, atDeepest < atStart);
    if (atDeepest < atStart || atDeepest > atEnd) && cornersAreNearest(reference, corner, incident, axis) {
      corners = vec2u(corner, axis.deepest);
    }
  }
  if corners.x != NONE { return collideCorners(reference, corners.x, incident, corners.y); }

  // From here on, x is the head's end of the clipped edge and y the tail's.
  let level = dot(normal, startPoint);
  let heights = vec2f(dot(normal, headPoint), dot(normal, tailPoint)) - level;
  let unclipped = vec2f(atHead, atTail);
  let along = clamp(unclipped, vec2f(atStart), vec2f(atEnd));
  let towardTail = select((along - atHead) / max(atTail - atHead, 1e-30), vec2f(0.0, 1.0), along == unclipped);
  let separations = heights.x + towardTail * (heights.y - heights.x) - radii;
  let across = level + reference.radius + separations / 2.0;
  let tangent = perpendicular(normal);
  var manifold = Manifold(normal, NO_POINT, NO_POINT);
  if separations.y <= SPECULATIVE_DISTANCE {
    manifold.point1 = ManifoldPoint(across.y * normal + along.y * tangent, separations.y, featureOf(end, tail));
  }
  if separations.x <= SPECULATIVE_DISTANCE {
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
