// Rays against one collider, in its body's frame; see the CPU twin.

#import "../model/fields.wgsl"

var<storage, read> vertices: array<Vertex>;

struct RayHit {
  normal: vec2f,
  fraction: f32,
  // The slot of the body that was hit, or NONE.
  body: u32,
}

// Its surface counts as inside; a segment holds nothing.
fn holds(collider: Collider, point: vec2f) -> bool {
  var isInside = collider.vertexCount > 2;
  var start = vertices[collider.firstVertex + collider.vertexCount - 1];
  for (var i = 0u; i < collider.vertexCount; i++) {
    let end = vertices[collider.firstVertex + i];
    let relative = point - start.point;
    let edge = end.point - start.point;
    let along = saturate(dot(edge, relative) / max(dot(edge, edge), 1e-30));
    if collider.radius > 0.0 && length(relative - along * edge) <= collider.radius { return true; }
    isInside = isInside && dot(start.normal, relative) <= 0.0;
    start = end;
  }
  return isInside;
}

// The first hit within `limit`, on an edge moved out by the radius or on a rounded corner. It misses from inside.
fn castRay(collider: Collider, origin: vec2f, path: vec2f, limit: f32) -> RayHit {
  let radius = collider.radius;
  var hit = RayHit(vec2f(), limit, NONE);
  if radius > 0.0 && holds(collider, origin) { return hit; }
  var start = vertices[collider.firstVertex + collider.vertexCount - 1];
  // How far the vertex lies to the left of the ray, times the ray's length.
  var side = cross2(path, start.point - origin);
  for (var i = 0u; i < collider.vertexCount; i++) {
    let relative = start.point - origin;
    let reach = radius * radius * dot(path, path) - side * side;
    if radius > 0.0 && reach >= 0.0 {
      let fraction = (dot(path, relative) - sqrt(reach)) / dot(path, path);
      if fraction >= 0.0 && fraction <= hit.fraction { hit = RayHit(normalize(fraction * path - relative), fraction, collider.body); }
    }

    let end = vertices[collider.firstVertex + i];
    let endSide = cross2(path, end.point - origin);
    let approach = -dot(start.normal, path);
    let height = -dot(start.normal, relative) - radius;
    let offset = radius * cross2(path, start.normal);
    let isSolid = collider.vertexCount > 1 && ((collider.flags & ONE_SIDED) == 0 || i == 1);
    let isAhead = approach > 0.0 && height > 0.0 && height <= hit.fraction * approach;
    if isSolid && isAhead && side + offset >= 0.0 && endSide + offset <= 0.0 {
      hit = RayHit(start.normal, height / approach, collider.body);
    }
    start = end;
    side = endSide;
  }
  return hit;
}
