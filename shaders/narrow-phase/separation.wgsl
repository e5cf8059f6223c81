// The signed distance of two hulls; see the CPU twin.

#import "./collide-polygons.wgsl"

struct Separation {
  // From the first hull to the second.
  normal: vec2f,
  gap: f32,
}

fn shorterOf(a: vec2f, b: vec2f) -> vec2f {
  return select(a, b, dot(b, b) < dot(a, a));
}

// The way from a point to the nearest vertex of a hull, if that is shorter than `shortest`.
fn shortestFrom(point: vec2f, hull: Hull, firstFour: mat4x2f, shortest: vec2f) -> vec2f {
  var way = shorterOf(shorterOf(shorterOf(shorterOf(shortest, firstFour[0] - point), firstFour[1] - point), firstFour[2] - point), firstFour[3] - point);
  if hull.count > 4 {
    for (var j = 4u; j < hull.count; j++) { way = shorterOf(way, pointOf(hull, j) - point); }
  }
  return way;
}

// To spare registers, it holds the vertices of one hull at a time.
fn separationOf(a: Hull, b: Hull) -> Separation {
  let fourB = firstFourOf(b);
  var best = Separation(vec2f(), -3e38);
  var nearest = vec2f(1e18);
  for (var i = 0u; i < a.count; i++) {
    let point = pointOf(a, i);
    nearest = shortestFrom(point, b, fourB, nearest);
    if a.count > 1 {
      let normal = normalOf(a, i);
      let height = lowestOf(b, fourB, normal).height - dot(normal, point);
      if height > best.gap { best = Separation(normal, height); }
    }
  }
  let span = length(nearest);
  var corners = Separation(select(vec2f(1.0, 0.0), nearest / max(span, 1e-18), span > 1e-18), 0.0);
  corners.gap = lowestOf(b, fourB, corners.normal).height;
  let fourA = firstFourOf(a);
  corners.gap += lowestOf(a, fourA, -corners.normal).height;
  if b.count > 1 {
    let axis = findAxis(b, a, fourA, 0, b.count);
    if axis.height > best.gap { best = Separation(-normalOf(b, axis.edge), axis.height); }
  }
  if corners.gap > best.gap && (best.gap > -SLOP * plan.unit || a.count + b.count == 2) { best = corners; }
  return Separation(best.normal, best.gap - a.radius - b.radius);
}
