// One instance per body: a quad over its box, shaded with its frame of the atlas.
// It reads the simulation's own buffers and writes none.

#import "./frames.wgsl"
#import "./placed.wgsl"

struct SpriteFrame {
  // x, y, width and height, in texels.
  region: vec4f,
  // As in `spriteBoxes`, but as floats. Zeros stand for the body's own box.
  sides: vec4f,
}

var<storage, read> spriteFrames: array<SpriteFrame>;
var<storage, read> spriteBoxes: array<vec4u>;
// Premultiplied.
var atlas: texture_2d<f32>;
var atlasSampler: sampler;

struct Varyings {
  @builtin(position) clip: vec4f,
  // From the sprite's top left corner, and its size, in the canvas's pixels.
  @location(0) local: vec2f,
  @location(1) @interpolate(flat) extent: vec2f,
  @location(2) @interpolate(flat) region: vec4f,
  @location(3) @interpolate(flat) brightness: f32,
}

@vertex
fn placeCorner(@builtin(vertex_index) corner: u32, @builtin(instance_index) body: u32) -> Varyings {
  var out: Varyings;
  let island = activities[body].island;
  // These corners coincide, which draws nothing.
  if spriteBoxes[body].x == 0 || island == GONE { return out; }
  let frame = spriteFrames[frameNumberOf(body)];
  let sides = select(frame.sides, floatsOfKeys(spriteBoxes[body]), all(frame.sides == vec4f()));

  out.extent = (sides.xy + sides.zw) / view.metersPerPixel;
  // Half a pixel more on each side holds the soft edge.
  out.local = vec2f(vec2u(corner & 1, corner >> 1)) * (out.extent + 1.0) - 0.5;
  let inward = out.local * view.metersPerPixel;
  let point = vec2f(inward.x - sides.x, select(inward.y - sides.y, sides.w - inward.y, view.clipPerMeter.y > 0.0));
  out.clip = vec4f(pointInView(body, point) * view.clipPerMeter, 0.0, 1.0);
  out.region = frame.region;
  out.brightness = select(1.0, SLEEP_SHADE, island < view.dimLimit);
  return out;
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
  // Samples stay half a texel inside the frame, so that its neighbours do not bleed in.
  let texel = min(max(in.local / max(in.extent, vec2f(1e-9)) * in.region.zw, vec2f(0.5)), in.region.zw - 0.5);
  let color = textureSampleLevel(atlas, atlasSampler, (in.region.xy + texel) / vec2f(textureDimensions(atlas)), 0.0);
  let coverage = saturate(min(in.local + 0.5, in.extent) - max(in.local - 0.5, vec2f()));
  return vec4f(color.rgb * in.brightness, color.a) * coverage.x * coverage.y;
}
