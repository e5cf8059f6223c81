#import "../common/shrink.wgsl"
#import "../common/step.wgsl"
#import "../math/vec2.wgsl"
#import "../model/fields.wgsl"

var<storage, read> vertices: array<Vertex>;

// A collider's outline, and where it stands in the frame that its pair is worked in.
struct Hull {
  first: u32,
  count: u32,
  radius: f32,
  flags: u32,
  rotation: vec2f,
  origin: vec2f,
}

struct ManifoldPoint {
  // Midway between the two surfaces.
  position: vec2f,
  separation: f32,
  // The vertex of the first hull in the high byte and of the second in the low, or NO_FEATURE.
  feature: u32,
}

// The normal leads from the first hull to the second. The second point is never there alone.
struct Manifold {
  normal: vec2f,
  point1: ManifoldPoint,
  point2: ManifoldPoint,
  // Whether the normal leads from one corner to another, rather than being a face's.
  isCorner: bool,
}

const NO_POINT = ManifoldPoint(vec2f(), 0.0, NO_FEATURE);
const NO_MANIFOLD = Manifold(vec2f(), NO_POINT, NO_POINT, false);

// The least separation of a manifold's points.
fn deepestOf(manifold: Manifold) -> f32 {
  let first = manifold.point1.separation;
  return select(min(first, manifold.point2.separation), first, manifold.point2.feature == NO_FEATURE);
}

fn either(a: Hull, b: Hull, isB: bool) -> Hull {
  var hull = a;
  if isB { hull = b; }
  return hull;
}

fn nextVertex(hull: Hull, vertex: u32) -> u32 {
  return select(vertex + 1, 0u, vertex + 1 == hull.count);
}

fn previousVertex(hull: Hull, vertex: u32) -> u32 {
  return select(vertex, hull.count, vertex == 0) - 1;
}

fn pointOf(hull: Hull, vertex: u32) -> vec2f {
  return rotate(hull.rotation, vertices[hull.first + vertex].point) + hull.origin;
}

fn normalOf(hull: Hull, edge: u32) -> vec2f {
  return rotate(hull.rotation, vertices[hull.first + edge].normal);
}

fn featureOf(firstVertex: u32, secondVertex: u32) -> u32 {
  return (firstVertex << 8) | secondVertex;
}

// Restates a manifold for the hulls in the other order.
fn swapSides(manifold: Manifold) -> Manifold {
  var swapped = manifold;
  swapped.normal = -manifold.normal;
  swapped.point1.feature = featureOf(manifold.point1.feature & 0xff, manifold.point1.feature >> 8);
  swapped.point2.feature = featureOf(manifold.point2.feature & 0xff, manifold.point2.feature >> 8);
  return swapped;
}

// The contact between the rounded corners at vertex `i` of `first` and vertex `j` of `second`.
fn collideCorners(first: Hull, i: u32, second: Hull, j: u32) -> Manifold {
  let corner = pointOf(second, j);
  let between = corner - pointOf(first, i);
  let gap = length(between);
  let separation = gap - first.radius - second.radius;
  let unit = unitOfBoth(first.flags, second.flags);
  if separation > SPECULATIVE_DISTANCE * unit { return NO_MANIFOLD; }
  var normal = between / max(gap, COINCIDENT_DISTANCE * unit);
  if gap <= COINCIDENT_DISTANCE * unit { normal = normalOf(first, i); }
  let position = corner - (second.radius + separation / 2.0) * normal;
  return Manifold(normal, ManifoldPoint(position, separation, featureOf(i, j)), NO_POINT, true);
}
