#import "../common/shrink.wgsl"
#import "./manifold.wgsl"

// The contact between any hull and a circle.
fn collideCircle(hull: Hull, circle: Hull) -> Manifold {
  var corner = 0u;
  if hull.count > 1 {
    let center = pointOf(circle, 0);
    var best = -3e38;
    var edge = 0u;
    var height = 0.0;
    var normal = vec2f();
    // How far the centre lies before the edge's start, and beyond its end.
    var overshoots = vec2f();
    var start = center - pointOf(hull, 0);
    for (var i = 0u; i < hull.count; i++) {
      let end = center - pointOf(hull, nextVertex(hull, i));
      let own = normalOf(hull, i);
      let past = vec2f(-cross2(own, start), cross2(own, end));
      let score = dot(own, start) - OVERSHOOT_WEIGHT * max(0.0, max(past.x, past.y));
      if score > best {
        best = score;
        edge = i;
        height = dot(own, start);
        normal = own;
        overshoots = past;
      }
      start = end;
    }
    let separation = height - hull.radius - circle.radius;
    if separation > SPECULATIVE_DISTANCE * unitOfBoth(hull.flags, circle.flags) { return NO_MANIFOLD; }
    if all(overshoots <= vec2f()) {
      let position = center - (circle.radius + separation / 2.0) * normal;
      return Manifold(normal, ManifoldPoint(position, separation, featureOf(edge, 0)), NO_POINT, false);
    }
    // A centre that lies past either end of the edge is nearest to that corner.
    corner = select(nextVertex(hull, edge), edge, overshoots.x > 0.0);
  }
  return collideCorners(hull, corner, circle, 0);
}
