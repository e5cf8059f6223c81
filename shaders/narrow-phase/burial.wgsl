// What a neighbouring piece buries of the piece that a contact is with; see the CPU twin. All is in the frame of the piece's body.

#import "../common/shrink.wgsl"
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

// A contact, as its piece sees it.
struct Site {
  piece: Collider,
  // From the piece to the slider.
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

fn siteOf(piece: Collider, slider: Collider, push: vec2f, points: mat2x2f) -> Site {
  var chosen = vec2u();
  var most = vec2f(-3e38);
  for (var i = 0u; i < piece.vertexCount; i++) {
    let vertex = vertices[piece.firstVertex + i];
    let along = vec2f(dot(push, vertex.point), dot(push, vertex.normal));
    chosen = select(chosen, vec2u(i), along > most);
    most = max(most, along);
  }
  let isFace = most.y > OWN_NORMAL_COSINE;
  let unit = unitOfBoth(piece.flags, slider.flags);
  return Site(piece, push, points, unit, slider.innerRadius + SPECULATIVE_DISTANCE * unit, select(chosen.x, chosen.y, isFace), isFace);
}

fn cornerOf(piece: Collider, vertex: u32) -> vec2f {
  return vertices[piece.firstVertex + vertex % piece.vertexCount].point;
}

// Whether the neighbour reaches past a vertex of the piece along a direction, and holds it.
fn buriesVertex(neighbour: Placed, site: Site, vertex: u32, direction: vec2f) -> bool {
  let piece = site.piece;
  var grown = neighbour.collider;
  grown.radius += FLUSH_TOLERANCE * site.unit;
  let local = unrotate(neighbour.rotation, cornerOf(piece, vertex) - neighbour.origin);
  let along = unrotate(neighbour.rotation, direction);
  var reaches = false;
  for (var i = 0u; i < grown.vertexCount; i++) {
    let toward = vertices[grown.firstVertex + i].point - local;
    reaches |= dot(along, toward) + neighbour.collider.radius - piece.radius > max(WEDGE_DEPTH * site.unit, BURIAL_SINE * length(toward));
  }
  return reaches && holds(grown, local);
}

fn buriesEdge(neighbour: Placed, site: Site, edge: u32) -> bool {
  let normal = vertices[site.piece.firstVertex + edge].normal;
  let buriesStart = buriesVertex(neighbour, site, edge, normal);
  var isBuried = buriesStart;
  if buriesStart != buriesVertex(neighbour, site, edge + 1, normal) {
    let buriedEnd = cornerOf(site.piece, edge + u32(!buriesStart));
    let direction = select(-1.0, 1.0, buriesStart) * perpendicular(normal);
    let ofPoints = direction * site.points - dot(direction, buriedEnd);
    let along = max(0.0, max(ofPoints.x, ofPoints.y)) + site.margin;
    let probe = buriedEnd + along * direction + (site.piece.radius + FLUSH_TOLERANCE * site.unit) * normal;
    isBuried = along < dot(direction, cornerOf(site.piece, edge + u32(buriesStart)) - buriedEnd)
      && holds(neighbour.collider, unrotate(neighbour.rotation, probe - neighbour.origin));
  }
  return isBuried;
}

fn buriesFeature(neighbour: Placed, site: Site) -> bool {
  if site.isFace { return buriesEdge(neighbour, site, site.feature); }
  return buriesVertex(neighbour, site, site.feature, site.push);
}
