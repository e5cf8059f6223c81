// Rays against one collider, in its body's frame; see the CPU twin.

#import "../model/fields.wgsl"

var<storage, read> vertices: array<Vertex>;

// A ray glances along an edge if the cosine between it and the edge's normal is below this.
const GLANCING = 1.0 / 64.0;

struct Ray {
  origin: vec2f,
  path: vec2f,
  // How far rounding may have moved its origin on each axis, and how much further its end, m.
  noise: vec2f,
  drift: vec2f,
}

struct Crossing {
  isFound: bool,
  normal: vec2f,
  fraction: f32,
  // How far rounding may have moved it along the normal, m.
  noise: f32,
}

// Its surface counts as inside; a segment holds nothing.
fn holds(collider: Collider, point: vec2f) -> bool {
  return outlineHolds(collider.firstVertex, collider.vertexCount, collider.radius, point);
}

fn outlineHolds(first: u32, count: u32, radius: f32, point: vec2f) -> bool {
  var isInside = count > 2;
  var start = vertices[first + count - 1];
  for (var i = 0u; i < count; i++) {
    let end = vertices[first + i];
    let relative = point - start.point;
    let edge = end.point - start.point;
    let along = saturate(dot(edge, relative) / max(dot(edge, edge), 1e-30));
    if radius > 0.0 && length(relative - along * edge) <= radius { return true; }
    isInside = isInside && dot(start.normal, relative) <= 0.0;
    start = end;
  }
  return isInside;
}

fn noiseAt(ray: Ray, fraction: f32) -> vec2f {
  return ray.noise + fraction * ray.drift;
}

fn castAtCorners(collider: Collider, ray: Ray, nearest: Crossing) -> Crossing {
  let path = ray.path;
  var hit = nearest;
  for (var i = 0u; i < collider.vertexCount; i++) {
    let relative = vertices[collider.firstVertex + i].point - ray.origin;
    let side = cross2(path, relative);
    let reach = collider.radius * collider.radius * dot(path, path) - side * side;
    if reach >= 0.0 {
      let fraction = (dot(path, relative) - sqrt(reach)) / dot(path, path);
      let normal = normalize(fraction * path - relative);
      if fraction >= 0.0 && fraction <= hit.fraction { hit = Crossing(true, normal, fraction, dot(abs(normal), noiseAt(ray, fraction))); }
    }
  }
  return hit;
}

// A ray crosses one edge that faces it, or two at a vertex. Then the later counts, unless the ray glances along it.
fn castAtEdges(collider: Collider, ray: Ray) -> Crossing {
  let path = ray.path;
  let glancing = GLANCING * length(path);
  var hit = Crossing(false, vec2f(), 1.0, 0.0);
  var leastApproach = 0.0;
  var start = vertices[collider.firstVertex + collider.vertexCount - 1];
  for (var i = 0u; i < collider.vertexCount; i++) {
    let end = vertices[collider.firstVertex + i];
    let ends = mat2x2f(start.point - ray.origin, end.point - ray.origin);
    let approach = -dot(start.normal, path);
    let height = -dot(start.normal, ends[0]) - collider.radius;
    let isSolid = collider.vertexCount > 1 && ((collider.flags & ONE_SIDED) == 0 || i == 1);
    if isSolid && approach > 0.0 && approach >= leastApproach && height > 0.0 {
      var fraction = min(height, 2.0 * approach) / approach;
      if approach < glancing {
        // That quotient may be all rounding, so the hit is kept between the edge's ends.
        let span = (path * ends - collider.radius * approach) / dot(path, path);
        fraction = clamp(fraction, min(span.x, span.y), max(span.x, span.y));
      }
      // How far each end lies to the left of the ray, times the ray's length. A ray hits a corner that only rounding
      // parts it from, so none slips between two edges, or two shapes that meet.
      let sides = perpendicular(path) * ends + collider.radius * cross2(path, start.normal);
      let noise = noiseAt(ray, fraction);
      let slack = dot(abs(path.yx), noise);
      if fraction >= 0.0 && fraction <= 1.0 && sides.x >= -slack && sides.y <= slack {
        hit = Crossing(true, start.normal, fraction, dot(abs(start.normal), noise + ROUNDING * abs(start.point)));
        leastApproach = min(approach, glancing);
      }
    }
    start = end;
  }
  return hit;
}

// The first hit on an edge moved out by the radius, or on a rounded corner. It misses from inside.
fn castRay(collider: Collider, ray: Ray) -> Crossing {
  if collider.radius == 0.0 { return castAtEdges(collider, ray); }
  if holds(collider, ray.origin) { return Crossing(); }
  return castAtCorners(collider, ray, castAtEdges(collider, ray));
}
