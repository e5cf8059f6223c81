// A particle system as it lies on the device. The CPU twins describe each field.

#import "../common/each.wgsl"
#import "../math/vec2.wgsl"
#import "./fields.wgsl"

struct Touch {
  normal: vec2f,
  arm: vec2f,
  gap: f32,
  advance: f32,
  body: u32,
  collider: u32,
}

struct Bond {
  other: u32,
  restX: f32,
  restY: f32,
}

// The CPU twin's `FluidPlan`, and the sizes of things.
struct FluidPlan {
  gravityX: f32,
  gravityY: f32,
  diameter: f32,
  mass: f32,
  substep: f32,
  damping: f32,
  pressureStrength: f32,
  viscousStrength: f32,
  springStrength: f32,
  elasticStrength: f32,
  powderStrength: f32,
  tensileStrength: f32,
  ejectionStrength: f32,
  colorMixingStrength: f32,
  substeps: u32,
  category: u32,
  mask: u32,
  group: i32,
  rigidGroupCount: u32,
  id: u32,
  reports: u32,
  count: u32,
  // One less than the number of buckets, which is a power of two.
  bucketMask: u32,
}

var<uniform> fluid: FluidPlan;
var<storage, read_write> particles: array<Particle>;
var<storage, read_write> extras: array<ParticleExtra>;
var<storage, read_write> touches: array<array<Touch, MAX_TOUCHES>>;
var<storage, read_write> bonds: array<array<Bond, MAX_BONDS>>;

fn cellOf(position: vec2f) -> u32 {
  let cell = vec2u(vec2i(floor(position / fluid.diameter)));
  return cell.x + cell.y * ROW_PITCH;
}

fn weightOfTouch(touch: Touch) -> f32 {
  return saturate(1.0 - touch.gap / fluid.diameter);
}

fn pressureOf(particle: Particle) -> f32 {
  return select(clamp(fluid.pressureStrength * (particle.weight - 1.0), 0.0, MAX_PRESSURE), 0.0, (particle.flags & (POWDER | TENSILE)) != 0);
}
