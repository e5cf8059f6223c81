// The normal of a surface at a corner that other static pieces hold; see the CPU twin. `normal` is a contact's, and leads from its piece.

#import "../narrow-phase/separation.wgsl"
#import "./hulls.wgsl"

struct Corner {
  point: vec2f,
  // False if the contact is with a face or a circle.
  isCorner: bool,
}

fn cornerToward(piece: Hull, normal: vec2f) -> Corner {
  var corner = Corner(pointOf(piece, 0), piece.count > 1);
  for (var i = 0u; i < piece.count; i++) {
    corner.isCorner &= dot(normal, normalOf(piece, i)) <= OWN_NORMAL_COSINE;
    if dot(normal, pointOf(piece, i) - corner.point) > 0.0 { corner.point = pointOf(piece, i); }
  }
  return corner;
}

// A rise is its sine, and its cosine along the tangent.
const NO_RISE = vec2f(BURIAL_SINE, 0.0);

// The steepest of `former` and the rises from a corner to the vertices of a hull, if that holds it. `radius` is the corner's.
fn steepestRise(former: vec2f, hull: Hull, corner: vec2f, radius: f32, normal: vec2f, flush: f32) -> vec2f {
  var steepest = former;
  if separationOf(hull, pointHull(corner)).gap <= flush - radius {
    for (var i = 0u; i < hull.count; i++) {
      let toward = pointOf(hull, i) - corner;
      let slope = vec2f(dot(normal, toward), cross2(normal, toward)) / max(length(toward), flush);
      if length(toward) > flush && (slope.x > steepest.x || (slope.x == steepest.x && slope.y > steepest.y)) { steepest = slope; }
    }
  }
  return steepest;
}

fn surfaceNormal(normal: vec2f, rise: vec2f) -> vec2f {
  return select(normal, abs(rise.y) * normal - sign(rise.y) * rise.x * perpendicular(normal), abs(rise.y) > REMAKE_COSINE);
}
