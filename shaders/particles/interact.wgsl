// One thread per particle: works out its next velocity and colour from gravity, its neighbours and its bonds.
// Writes only its own next values.
// Twins: particles/interact.ts and particles/behaviors.ts

#import "./bonds.wgsl"
#import "./each-substep.wgsl"
#import "./neighbours.wgsl"

// What a pair's ends have to do with each other.
struct End {
  velocity: vec2f,
  flags: u32,
  pressure: f32,
  weight: f32,
}

var<private> own: End;
var<private> ownSlot: u32;
// Over the critical speed.
var<private> kicks: vec3i;
var<private> tints: vec3i;

fn endOf(slot: u32) -> End {
  return End(particles[slot].velocity, particles[slot].flags, nears[slot].pressure, nears[slot].weight);
}

fn crowdOf(end: End) -> f32 {
  return max(1.0, CROWDING * end.weight) + PRESSURE_CROWDING * end.pressure;
}

fn meet(slot: u32, weight: f32, normal: vec2f) {
  let other = endOf(slot);
  let flags = own.flags | other.flags;
  let relief = 1.0 / max(crowdOf(own), crowdOf(other));
  var areStrangers = false;
  if (flags & (REPULSIVE | SOLID)) != 0 { areStrangers = extras[ownSlot].group != extras[slot].group; }
  var push = weight * (own.pressure + other.pressure);
  if (flags & REPULSIVE) != 0 && areStrangers { push += fluid.repulsiveStrength * weight; }
  if (flags & POWDER) != 0 { push += fluid.powderStrength * max(weight - (1.0 - PARTICLE_STRIDE), 0.0); }
  if (flags & TENSILE) != 0 {
    let bend = SURFACE_RANGE * dot(unpack2x16snorm(nears[slot].surface) - unpack2x16snorm(nears[ownSlot].surface), normal);
    push += weight * min(fluid.tensileStrength * (own.weight + other.weight - 2.0 + bend), MAX_KICK);
  }
  let apart = (other.velocity - own.velocity) * (fluid.substep / fluid.diameter);
  let approach = max(-dot(apart, normal), 0.0);
  push += relief * approach * min(max(fluid.damping * weight, approach), MAX_KICK);
  let drag = select(0.0, relief * fluid.viscousStrength * weight, (flags & VISCOUS) != 0);
  var kick = drag * apart - push * normal;
  if (flags & SOLID) != 0 && areStrangers {
    let slope = unpack2x16float(nears[ownSlot].outward) - unpack2x16float(nears[slot].outward);
    let outward = slope / max(length(slope), FLAT_DEPTH);
    kick -= relief * weight * max(fluid.ejectionStrength / 2.0 - dot(apart, outward), 0.0) * outward;
  }
  kicks += quantize(vec3f(kick, 0.0));
  if (own.flags & other.flags & COLOR_MIXING) != 0 {
    tints += quantize(relief * fluid.colorMixingStrength * weight / 2.0 * (extras[slot].color - extras[ownSlot].color));
  }
}

fn run(slot: u32) {
  own = endOf(slot);
  if own.flags == 0 { return; }
  ownSlot = slot;
  kicks = vec3i();
  tints = vec3i();
  meetNeighbours(slot, nears[slot].count <= LISTED_NEIGHBOURS);
  var velocity = own.velocity + vec2f(kicks.xy) / QUANTA * (fluid.diameter / fluid.substep) + fluid.substep * vec2f(fluid.gravityX, fluid.gravityY);
  if extras[slot].bondRow != 0 { velocity += pullOfBonds(slot, extras[slot].bondRow - 1); }
  extras[slot].nextVelocity = select(velocity, vec2f(), (own.flags & WALL) != 0);
  if (own.flags & COLOR_MIXING) != 0 { extras[slot].nextColor = extras[slot].color + vec3f(tints) / QUANTA; }
}
