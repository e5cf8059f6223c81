// One instance per collider: a quad around it, shaded by the distance to its rounded outline.
// It reads the simulation's own buffers and writes none. Its vertex stage has all eight storage buffers that it may.

#import "./frames.wgsl"
#import "./placed.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read> vertices: array<Vertex>;
// What bodies are coloured by: their velocities, or an attribute.
var<storage, read> heatValues: array<u32>;
// For each body: 0xffRRGGBB, or 0 for the palette's colour. Bodies past its end have none.
var<storage, read> colors: array<u32>;

struct Varyings {
  @builtin(position) clip: vec4f,
  // In the body's frame, m.
  @location(0) local: vec2f,
  // With its opacity.
  @location(1) @interpolate(flat) color: vec4f,
  // First vertex and vertex count.
  @location(2) @interpolate(flat) outline: vec2u,
  // Radius and smallest extent, m.
  @location(3) @interpolate(flat) sizes: vec2f,
}

fn heatValueOf(body: u32) -> f32 {
  let first = heatValues[body * view.heatStride];
  if view.heatType != 0 { return select(f32(first), f32(bitcast<i32>(first)), view.heatType == 1); }
  if view.heatWidth == 1 { return bitcast<f32>(first); }
  var parts = vec4f();
  for (var i = 0u; i < view.heatWidth; i++) { parts[i] = bitcast<f32>(heatValues[body * view.heatStride + i]); }
  return length(parts);
}

fn colorOf(body: u32) -> vec3f {
  let bodyType = properties[body].bodyType;
  if view.heatPerUnit > 0.0 && bodyType == DYNAMIC {
    let heat = 3.0 * saturate((heatValueOf(body) - view.heatLow) * view.heatPerUnit);
    var color = vec3f();
    for (var i = 0u; i < 4; i++) { color += saturate(1.0 - abs(heat - f32(i))) * view.ramp[i].rgb; }
    return color;
  }
  if body < arrayLength(&colors) && colors[body] != 0 { return unpack4x8unorm(colors[body]).zyx; }
  let entry = select(bodyType - STATIC, 2 + body % 6, bodyType == DYNAMIC);
  var color = vec3f();
  for (var i = 0u; i < 8; i++) { color = select(color, view.palette[i].rgb, i == entry); }
  return color;
}

@vertex
fn placeCorner(@builtin(vertex_index) corner: u32, @builtin(instance_index) slot: u32) -> Varyings {
  var out: Varyings;
  let collider = colliders[slot];
  let activity = activities[collider.body];
  // These corners coincide, which draws nothing.
  if collider.vertexCount == 0 || (collider.flags & DISABLED) != 0 || activity.island == GONE || hasSprite(collider.body) { return out; }

  // The quad lies along the first edge, which fits a slanting segment closely.
  let axes = vertices[collider.firstVertex].normal;
  var low = vec2f(3e38);
  var high = vec2f(-3e38);
  for (var i = 0u; i < collider.vertexCount; i++) {
    let point = unrotate(axes, vertices[collider.firstVertex + i].point);
    low = min(low, point);
    high = max(high, point);
  }
  // A segment has no width, and is drawn a pixel and a half wide.
  let isSegment = collider.vertexCount == 2 && collider.radius == 0.0;
  // The pieces of a concave shape overlap by half a pixel and get no rim, so that it looks whole.
  let isPiece = (collider.flags & PIECE_OF_SOLID) != 0;
  let radius = collider.radius + select(select(0.0, 0.5, isPiece), 0.75, isSegment) * view.metersPerPixel;
  let reach = radius + 1.5 * view.metersPerPixel;
  out.local = rotate(axes, select(low - reach, high + reach, vec2u(corner & 1, corner >> 1) == vec2u(1)));

  out.clip = vec4f(pointInView(collider.body, out.local) * view.clipPerMeter, 0.0, 1.0);
  out.color = vec4f(colorOf(collider.body) * select(1.0, SLEEP_SHADE, activity.island < view.dimLimit), select(1.0, SENSOR_OPACITY, (collider.flags & SENSOR) != 0));
  out.outline = vec2u(collider.firstVertex, collider.vertexCount);
  out.sizes = vec2f(radius, select(min(high.x - low.x, high.y - low.y) + 2.0 * radius, 0.0, isPiece));
  return out;
}

// From a point to a convex outline; negative inside, m.
fn signedDistance(point: vec2f, first: u32, count: u32) -> f32 {
  var nearest = 3e38;
  var isInside = count > 2;
  var start = vertices[first + count - 1].point;
  for (var i = 0u; i < count; i++) {
    let edge = vertices[first + i].point - start;
    let relative = point - start;
    nearest = min(nearest, length(relative - edge * saturate(dot(relative, edge) / max(dot(edge, edge), 1e-20))));
    isInside = isInside && cross2(edge, relative) >= 0.0;
    start = vertices[first + i].point;
  }
  return select(nearest, -nearest, isInside);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
  let depthInPixels = (in.sizes.x - signedDistance(in.local, in.outline.x, in.outline.y)) / view.metersPerPixel;
  // A darker rim tells neighbours apart. It fades out on shapes too small to have an inside.
  let rim = saturate(1.75 - depthInPixels) * saturate((in.sizes.y / view.metersPerPixel - 3.0) / 6.0);
  let coverage = saturate(depthInPixels + 0.5);
  return vec4f(in.color.rgb * (1.0 - 0.4 * rim), 1.0) * in.color.a * coverage;
}
