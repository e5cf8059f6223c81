// A particle system as it lies on the device. The CPU twins describe each field.

#import "../common/each.wgsl"
#import "../math/vec2.wgsl"
#import "./fields.wgsl"
#import "./plan.wgsl"
#import "./position.wgsl"

struct Touch {
  normal: vec2f,
  arm: vec2f,
  gap: f32,
  // How far the surface comes in this substep. Once it is weighed, the least that the particle must move.
  advance: f32,
  body: u32,
  collider: u32,
}

const SURFACE_RANGE = 4.0;
const LISTED_NEIGHBOURS = 8;

// What a substep works out of a particle's neighbourhood.
struct Near {
  pressure: f32,
  weight: f32,
  // Two snorm16, over SURFACE_RANGE.
  surface: u32,
  // Times its depth, in diameters squared, as two f16.
  outward: u32,
  turn: vec2f,
  // Its neighbours. If there are more than can be listed, they are looked for again.
  count: u32,
  slots: array<u32, LISTED_NEIGHBOURS>,
}

struct Bond {
  other: u32,
  restX: f32,
  restY: f32,
}

var<uniform> fluid: FluidPlan;
var<storage, read_write> particles: array<Particle>;
var<storage, read_write> extras: array<ParticleExtra>;
var<storage, read_write> nears: array<Near>;
var<storage, read_write> senses: array<Sense>;
var<storage, read_write> touches: array<array<Touch, MAX_TOUCHES>>;
var<storage, read_write> bonds: array<array<Bond, MAX_BONDS>>;

// A bond to a particle that has left the bounds is as good as none, whether or not the host has heard of that.
fn isTied(bond: Bond) -> bool {
  return bond.other != 0 && particles[bond.other - 1].flags != 0;
}

fn cellOf(slot: u32) -> u32 {
  let position = particles[slot].position;
  let block = floor(position / fluid.block);
  let within = sealed(position - block * fluid.block) + particles[slot].residual;
  let cell = vec2u(vec2i(block) * fluid.cellsPerBlock + vec2i(floor(within * (f32(fluid.cellsPerBlock) / fluid.block))));
  return cell.x + cell.y * ROW_PITCH;
}

fn boxAround(slot: u32, reach: f32) -> vec4f {
  let position = particles[slot].position;
  return vec4f(position - (reach + roundingAt(position)), position + (reach + roundingAt(position)));
}

fn weightOfTouch(touch: Touch) -> f32 {
  return saturate(1.0 - touch.gap / fluid.diameter);
}

// How much of a particle's mirror image in a shape overlaps it.
fn mirroredOf(touch: Touch) -> f32 {
  return saturate(1.0 - 2.0 * touch.gap / fluid.diameter);
}
