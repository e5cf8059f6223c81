// Contacts with a feature that a neighbouring piece buries; see the CPU twin. All is in the frame of the piece's body.

#import "../queries/cast-ray.wgsl"

// A collider, and the rotation and origin of its body in that frame.
struct Placed {
  collider: Collider,
  rotation: vec2f,
  origin: vec2f,
}

fn placeIn(frame: Pose, collider: Collider, pose: Pose) -> Placed {
  return Placed(collider, unrotate(frame.rotation, pose.rotation), unrotate(frame.rotation, displacement(frame, pose)));
}

// How far a collider's vertices reach past a point, along a direction.
fn reachPast(placed: Placed, point: vec2f, direction: vec2f) -> f32 {
  let local = unrotate(placed.rotation, direction);
  var reach = -3e38;
  for (var i = 0u; i < placed.collider.vertexCount; i++) {
    reach = max(reach, dot(local, vertices[placed.collider.firstVertex + i].point));
  }
  return reach + dot(direction, placed.origin - point);
}

// Whether the neighbour holds a vertex of the piece, and reaches past it along a direction.
fn buries(neighbour: Placed, piece: Collider, vertex: u32, direction: vec2f) -> bool {
  let point = vertices[piece.firstVertex + vertex % piece.vertexCount].point;
  var grown = neighbour.collider;
  grown.radius += FLUSH_TOLERANCE * plan.unit;
  let local = unrotate(neighbour.rotation, point - neighbour.origin);
  var reaches = false;
  if holds(grown, local) {
    let along = unrotate(neighbour.rotation, direction);
    for (var i = 0u; i < grown.vertexCount; i++) {
      let toward = vertices[grown.firstVertex + i].point - local;
      reaches |= dot(along, toward) + neighbour.collider.radius - piece.radius > max(WEDGE_DEPTH * plan.unit, BURIAL_SINE * length(toward));
    }
  }
  return reaches;
}

fn buriesEdge(neighbour: Placed, piece: Collider, edge: u32) -> bool {
  let normal = vertices[piece.firstVertex + edge].normal;
  return buries(neighbour, piece, edge, normal) && buries(neighbour, piece, edge + 1, normal);
}

// The contact's feature: the piece's edge that faces the push, if one does, or else its foremost vertex.
struct Feature {
  index: u32,
  isFace: bool,
  // The edge on each side of it.
  beside: vec2u,
}

fn featureAlong(piece: Collider, push: vec2f, isDeep: bool) -> Feature {
  var chosen = vec2u();
  var most = vec2f(-3e38);
  for (var i = 0u; i < piece.vertexCount; i++) {
    let vertex = vertices[piece.firstVertex + i];
    let along = vec2f(dot(push, vertex.point), dot(push, vertex.normal));
    chosen = select(chosen, vec2u(i), along > most);
    most = max(most, along);
  }
  let isFace = most.y > select(OWN_NORMAL_COSINE, FACING_COSINE, isDeep);
  let index = select(chosen.x, chosen.y, isFace);
  return Feature(index, isFace, (index + vec2u(piece.vertexCount - 1, u32(isFace))) % piece.vertexCount);
}

// Whether a neighbour buries the edge before the feature, the edge after it, and the feature itself.
fn burials(neighbour: Placed, piece: Collider, feature: Feature, push: vec2f) -> vec3<bool> {
  return vec3(
    buriesEdge(neighbour, piece, feature.beside.x),
    buriesEdge(neighbour, piece, feature.beside.y),
    select(buries(neighbour, piece, feature.index, push), buriesEdge(neighbour, piece, feature.index), feature.isFace),
  );
}

// Whether a neighbour that pushes along `up` rises from a corner over an edge beside it.
fn meetsInHollow(neighbour: Placed, piece: Collider, corner: u32, edge: u32, up: vec2f) -> bool {
  let normal = vertices[piece.firstVertex + edge].normal;
  return dot(up, normal) > REMAKE_COSINE && buries(neighbour, piece, corner, normal);
}

// Of the exposed edges beside the feature, the one that the slider is least deep behind; or NONE.
// `leads` go from the points of the contact to the slider's centroid.
fn exposedEdge(piece: Collider, feature: Feature, isBuried: vec2<bool>, slider: Placed, leads: vec4f) -> u32 {
  let before = vertices[piece.firstVertex + feature.beside.x];
  let after = vertices[piece.firstVertex + feature.beside.y];
  let normals = mat2x2f(before.normal, after.normal);
  let isOut = isBuried | (max(leads.xy * normals, leads.zw * normals) <= vec2f());
  let isAfterBetter = reachPast(slider, after.point, -after.normal) < reachPast(slider, before.point, -before.normal);
  return select(select(feature.beside.x, NONE, isOut.x), feature.beside.y, !isOut.y && (isOut.x || isAfterBetter));
}
