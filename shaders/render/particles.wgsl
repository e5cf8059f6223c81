// One instance per particle: a quad, shaded as a disc, or as a soft splat that a later pass makes a surface of.

#import "../particles/fields.wgsl"
#import "./view.wgsl"

struct Brush {
  radius: f32,
  // The length of the last step, s.
  dt: f32,
  isSplat: u32,
  // It draws the particles whose flags, under this mask, are these.
  mask: u32,
  flags: u32,
}

var<uniform> brush: Brush;
var<storage, read> particles: array<Particle>;
var<storage, read> extras: array<ParticleExtra>;

struct Varyings {
  @builtin(position) clip: vec4f,
  // In radii from its centre.
  @location(0) local: vec2f,
  @location(1) @interpolate(flat) color: vec3f,
}

@vertex
fn placeCorner(@builtin(vertex_index) corner: u32, @builtin(instance_index) slot: u32) -> Varyings {
  var out: Varyings;
  let spot = particles[slot];
  // These corners coincide, which draws nothing.
  if (spot.flags & brush.mask) != brush.flags { return out; }
  out.local = vec2f(vec2u(corner & 1, corner >> 1)) * 2.0 - 1.0;
  let center = spot.position - vec2f(view.cell) - view.offset + spot.residual - view.rewind * brush.dt * spot.velocity;
  out.clip = vec4f((center + (brush.radius + view.metersPerPixel / 2.0) * out.local) * view.clipPerMeter, 0.0, 1.0);
  out.color = extras[slot].color;
  return out;
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
  let inside = saturate(1.0 - dot(in.local, in.local));
  let disc = saturate(inside * max(brush.radius / view.metersPerPixel, 2.0) / 2.0);
  return vec4f(in.color, 1.0) * select(disc, inside * inside, brush.isSplat != 0);
}
