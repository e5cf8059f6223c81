// The edge on which a contact with a buried feature is made again; see the CPU twin. All is in the frame of the piece's body.

#import "./burial.wgsl"

// How far a collider's vertices reach past a point, along a direction.
fn reachPast(placed: Placed, point: vec2f, direction: vec2f) -> f32 {
  let local = unrotate(placed.rotation, direction);
  var reach = -3e38;
  for (var i = 0u; i < colliders[placed.slot].vertexCount; i++) {
    reach = max(reach, dot(local, vertices[colliders[placed.slot].firstVertex + i].point));
  }
  return reach + dot(direction, placed.origin - point);
}

// The edge before the feature, and the edge after it.
fn edgesBeside(site: Site) -> vec2u {
  return (site.feature + vec2u(colliders[site.piece].vertexCount - 1, u32(site.isFace))) % colliders[site.piece].vertexCount;
}

// What a neighbour says of an edge beside the feature.
struct Verdict {
  isRuledOut: bool,
  // It is ruled out unless the feature of the neighbour's own contact is buried.
  isDoubtful: bool,
  // The neighbour rises over it from the buried corner.
  isHollow: bool,
}

// `up` leads from the neighbour to the slider.
fn verdictOn(edge: u32, site: Site, neighbour: Placed, up: vec2f, centroid: vec2f, isDeep: bool) -> Verdict {
  let start = vertices[colliders[site.piece].firstVertex + edge];
  let level = reachPast(neighbour, start.point, up) + colliders[neighbour.slot].radius - colliders[site.piece].radius;
  let heights = vec2f(0.0, dot(up, cornerOf(site.piece, edge + 1) - start.point)) - level;
  let flush = FLUSH_TOLERANCE * site.unit;
  let isBehind = max(heights.x, heights.y) <= flush && min(heights.x, heights.y) <= -flush;
  let isAverted = dot(start.normal, centroid - start.point) < 0.0 && dot(up, centroid - start.point) > level;
  return Verdict(
    (isBehind && isAverted) || buries(neighbour, site, edge, true),
    isBehind,
    !isDeep && dot(up, start.normal) > REMAKE_COSINE && buriesVertex(neighbour, site, site.feature, start.normal),
  );
}

// Of the exposed edges beside the feature, the one that the slider is least deep behind; or NONE.
fn exposedEdge(site: Site, isRuledOut: vec2<bool>, slider: Placed, centroid: vec2f) -> u32 {
  let edges = edgesBeside(site);
  let before = vertices[colliders[site.piece].firstVertex + edges.x];
  let after = vertices[colliders[site.piece].firstVertex + edges.y];
  let normals = mat2x2f(before.normal, after.normal);
  let isOut = isRuledOut | (max((centroid - site.points[0]) * normals, (centroid - site.points[1]) * normals) <= vec2f());
  let isAfterBetter = reachPast(slider, after.point, -after.normal) < reachPast(slider, before.point, -before.normal);
  return select(select(edges.x, NONE, isOut.x), edges.y, !isOut.y && (isOut.x || isAfterBetter));
}
