// The normal of a surface at a corner that other static pieces hold; see the CPU twin.

#import "../common/shrink.wgsl"
#import "./obstacles.wgsl"

// A collider at the end of the motion that its body has so far.
fn standing(slot: u32) -> Path {
  return movedOn(pathOf(slot, poses[colliders[slot].body], 1.0));
}

// For a contact of the collider `own`, where it now stands, with the piece in `slot`, whose normal leads from that piece. `box` holds all that `own` touches.
fn surfaceNormal(own: u32, box: vec4f, slot: u32, normal: vec2f) -> vec2f {
  let piece = hullAt(obstacleAt(own, slot, 3), 0.0);
  var isCorner = piece.count > 1;
  var corner = pointOf(piece, 0);
  for (var i = 0u; i < piece.count; i++) {
    isCorner &= dot(normal, normalOf(piece, i)) <= OWN_NORMAL_COSINE;
    if dot(normal, pointOf(piece, i) - corner) > 0.0 { corner = pointOf(piece, i); }
  }
  let flush = FLUSH_TOLERANCE * unitOf(colliders[own].flags);
  // The sine of the steepest rise, and its cosine along the tangent.
  var steepest = vec2f(BURIAL_SINE, 0.0);
  var leaf = 0u;
  while isCorner {
    leaf = findObstacle(leaf, own, box, ON_STATIC_BODY);
    if leaf == NONE { break; }
    let other = obstacleAt(own, colliderAt(leaf), 6);
    leaf = escapeOf(leaf);
    if arePassing(standing(afresh(own, 8)), other) { continue; }
    let hull = hullAt(other, 0.0);
    if separationOf(hull, pointHull(corner)).gap > flush - piece.radius { continue; }
    for (var i = 0u; i < hull.count; i++) {
      let toward = pointOf(hull, i) - corner;
      let slope = vec2f(dot(normal, toward), cross2(normal, toward)) / max(length(toward), flush);
      if length(toward) > flush && (slope.x > steepest.x || (slope.x == steepest.x && slope.y > steepest.y)) { steepest = slope; }
    }
  }
  let corrected = abs(steepest.y) * normal - sign(steepest.y) * steepest.x * perpendicular(normal);
  return select(normal, corrected, abs(steepest.y) > REMAKE_COSINE);
}
