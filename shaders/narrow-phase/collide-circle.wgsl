#import "./manifold.wgsl"

// The contact between any hull and a circle.
fn collideCircle(hull: Hull, circle: Hull) -> Manifold {
  var corner = 0u;
  if hull.count > 1 {
    let center = pointOf(circle, 0);
    var edge = 0u;
    var height = -3e38;
    for (var i = 0u; i < hull.count; i++) {
      let above = dot(normalOf(hull, i), center - pointOf(hull, i));
      if above > height {
        height = above;
        edge = i;
      }
    }
    let separation = height - hull.radius - circle.radius;
    if separation > SPECULATIVE_DISTANCE { return NO_MANIFOLD; }

    // A centre that lies past either end of the edge is nearest to that corner.
    let normal = normalOf(hull, edge);
    let end = nextVertex(hull, edge);
    if cross2(normal, center - pointOf(hull, edge)) < 0.0 {
      corner = edge;
    } else if cross2(normal, center - pointOf(hull, end)) > 0.0 {
      corner = end;
    } else {
      let position = center - (circle.radius + separation / 2.0) * normal;
      return Manifold(normal, ManifoldPoint(position, separation, featureOf(edge, 0)), NO_POINT);
    }
  }
  return collideCorners(hull, corner, circle, 0);
}
