// The signed distance of two hulls; see the CPU twin.

#import "./collide-polygons.wgsl"

struct Separation {
  // From the first hull to the second.
  normal: vec2f,
  gap: f32,
}

fn betweenNearestVertices(a: Hull, b: Hull) -> Separation {
  var nearest = vec2f(1e18);
  for (var i = 0u; i < a.count; i++) {
    let point = pointOf(a, i);
    for (var j = 0u; j < b.count; j++) {
      let between = pointOf(b, j) - point;
      if dot(between, between) < dot(nearest, nearest) { nearest = between; }
    }
  }
  let span = length(nearest);
  let normal = select(vec2f(1.0, 0.0), nearest / max(span, 1e-18), span > 1e-18);
  var top = -3e38;
  var bottom = 3e38;
  for (var i = 0u; i < a.count; i++) { top = max(top, dot(normal, pointOf(a, i))); }
  for (var j = 0u; j < b.count; j++) { bottom = min(bottom, dot(normal, pointOf(b, j))); }
  return Separation(normal, bottom - top);
}

fn separationOf(a: Hull, b: Hull) -> Separation {
  var best = Separation(vec2f(), -3e38);
  if a.count > 1 {
    let axis = findAxis(a, b, 0, a.count);
    best = Separation(normalOf(a, axis.edge), axis.height);
  }
  if b.count > 1 {
    let axis = findAxis(b, a, 0, b.count);
    if axis.height > best.gap { best = Separation(-normalOf(b, axis.edge), axis.height); }
  }
  if best.gap > -SLOP * plan.unit || a.count + b.count == 2 {
    let corners = betweenNearestVertices(a, b);
    if corners.gap > best.gap { best = corners; }
  }
  return Separation(best.normal, best.gap - a.radius - b.radius);
}
