// What a neighbouring piece buries of the piece that a contact is with; see the CPU twin. All is in the frame of the piece's body.
// The kernel declares `colliders` and `poses`.

#import "../common/shrink.wgsl"
#import "../queries/cast-ray.wgsl"

// A collider, and the rotation and origin of its body in that frame.
struct Placed {
  slot: u32,
  rotation: vec2f,
  origin: vec2f,
}

fn placeIn(frame: Pose, slot: u32) -> Placed {
  let pose = poses[colliders[slot].body];
  return Placed(slot, unrotate(frame.rotation, pose.rotation), unrotate(frame.rotation, displacement(frame, pose)));
}

// A contact, as its piece sees it.
struct Site {
  piece: u32,
  // From the piece to the colliders[slider].
  push: vec2f,
  points: mat2x2f,
  // That of its pair, which scales the tolerances.
  unit: f32,
  // How far beyond the points an edge must be covered, m.
  margin: f32,
  // The piece's edge whose normal the contact has, if there is one, or else its foremost vertex.
  feature: u32,
  isFace: bool,
}

fn siteOf(piece: u32, slider: u32, push: vec2f, points: mat2x2f) -> Site {
  var chosen = vec2u();
  var most = vec2f(-3e38);
  for (var i = 0u; i < colliders[piece].vertexCount; i++) {
    let vertex = vertices[colliders[piece].firstVertex + i];
    let along = vec2f(dot(push, vertex.point), dot(push, vertex.normal));
    chosen = select(chosen, vec2u(i), along > most);
    most = max(most, along);
  }
  let isFace = most.y > OWN_NORMAL_COSINE;
  let unit = unitOfBoth(colliders[piece].flags, colliders[slider].flags);
  return Site(piece, push, points, unit, colliders[slider].innerRadius + SPECULATIVE_DISTANCE * unit, select(chosen.x, chosen.y, isFace), isFace);
}

fn cornerOf(piece: u32, vertex: u32) -> vec2f {
  return vertices[colliders[piece].firstVertex + vertex % colliders[piece].vertexCount].point;
}

// Whether the neighbour, grown by `margin`, holds a point.
fn holdsPoint(neighbour: Placed, point: vec2f, margin: f32) -> bool {
  let own = &colliders[neighbour.slot];
  return outlineHolds((*own).firstVertex, (*own).vertexCount, (*own).radius + margin, unrotate(neighbour.rotation, point - neighbour.origin));
}

// Whether the neighbour reaches past a vertex of the piece along a direction, and holds it.
fn buriesVertex(neighbour: Placed, site: Site, vertex: u32, direction: vec2f) -> bool {
  let corner = cornerOf(site.piece, vertex);
  let local = unrotate(neighbour.rotation, corner - neighbour.origin);
  let along = unrotate(neighbour.rotation, direction);
  var reaches = false;
  for (var i = 0u; i < colliders[neighbour.slot].vertexCount; i++) {
    let toward = vertices[colliders[neighbour.slot].firstVertex + i].point - local;
    reaches |= dot(along, toward) + colliders[neighbour.slot].radius - colliders[site.piece].radius > max(WEDGE_DEPTH * site.unit, BURIAL_SINE * length(toward));
  }
  return reaches && holdsPoint(neighbour, corner, FLUSH_TOLERANCE * site.unit);
}

// Whether the neighbour buries an edge of the piece; or unless it `isEdge`, the vertex of that number along the push.
fn buries(neighbour: Placed, site: Site, feature: u32, isEdge: bool) -> bool {
  let normal = select(site.push, vertices[colliders[site.piece].firstVertex + feature].normal, isEdge);
  // A bit for each end that is buried.
  var ends = 0u;
  for (var i = 0u; i <= u32(isEdge); i++) { ends |= u32(buriesVertex(neighbour, site, feature + i, normal)) << i; }
  var isBuried = ends != 0;
  if isEdge && (ends == 1 || ends == 2) {
    let buriedEnd = cornerOf(site.piece, feature + ends - 1);
    let direction = select(-1.0, 1.0, ends == 1) * perpendicular(normal);
    let ofPoints = direction * site.points - dot(direction, buriedEnd);
    let along = max(0.0, max(ofPoints.x, ofPoints.y)) + site.margin;
    let probe = buriedEnd + along * direction + (colliders[site.piece].radius + FLUSH_TOLERANCE * site.unit) * normal;
    isBuried = along < dot(direction, cornerOf(site.piece, feature + 2 - ends) - buriedEnd) && holdsPoint(neighbour, probe, 0.0);
  }
  return isBuried;
}
