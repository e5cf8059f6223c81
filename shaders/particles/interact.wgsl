// One thread per particle: works out its next velocity and colour from its neighbours, its bonds and the
// shapes that it touches; the CPU twins give the equations. Writes only its own next values, and adds to
// the bodies' sums atomically, in fixed point.

#import "./each-particle.wgsl"
#import "./neighbours.wgsl"
#import "./press.wgsl"

var<private> own: Particle;
var<private> ownSlot: u32;
// Over the critical speed.
var<private> kicks: vec3i;
var<private> tints: vec3i;

fn meet(slot: u32, weight: f32, normal: vec2f) {
  let other = particles[slot];
  let flags = own.flags | other.flags;
  let relief = 1.0 / max(1.0, CROWDING * max(own.weight, other.weight));
  var push = weight * (pressureOf(own) + pressureOf(other));
  if (flags & POWDER) != 0 { push += fluid.powderStrength * max(weight - (1.0 - PARTICLE_STRIDE), 0.0); }
  if (flags & TENSILE) != 0 {
    let bend = dot(extras[slot].surface - extras[ownSlot].surface, normal);
    push += weight * min(fluid.tensileStrength * (own.weight + other.weight - 2.0 + bend), MAX_KICK);
  }
  let apart = (other.velocity - own.velocity) * (fluid.substep / fluid.diameter);
  let approach = max(-dot(apart, normal), 0.0);
  push += relief * approach * min(max(fluid.damping * weight, approach), MAX_KICK);
  let drag = select(0.0, relief * fluid.viscousStrength * weight, (flags & VISCOUS) != 0);
  var kick = drag * apart - push * normal;
  if (flags & SOLID) != 0 && own.group != other.group {
    let slope = extras[ownSlot].outward - extras[slot].outward;
    let outward = slope / max(length(slope), FLAT_DEPTH);
    kick -= relief * weight * max(fluid.ejectionStrength / 2.0 - dot(apart, outward), 0.0) * outward;
  }
  kicks += quantize(vec3f(kick, 0.0));
  if (own.flags & other.flags & COLOR_MIXING) != 0 {
    tints += quantize(relief * fluid.colorMixingStrength * weight / 2.0 * (extras[slot].color - extras[ownSlot].color));
  }
}

fn pullOfBonds(row: u32) -> vec2f {
  var pull = vec2f();
  for (var i = 0u; i < MAX_BONDS; i++) {
    let bond = bonds[row][i];
    if !isTied(bond) { continue; }
    let flags = own.flags | particles[bond.other - 1].flags;
    let rest = vec2f(bond.restX, bond.restY);
    let span = spanOf(own, bond.other - 1);
    if (flags & SPRING) != 0 && length(span) > 0.0 { pull += SPRING_SHARE * fluid.springStrength * (1.0 - length(rest) / length(span)) * span; }
    if (flags & ELASTIC) != 0 {
      let turn = (extras[ownSlot].turn + extras[bond.other - 1].turn) / 2.0;
      pull += ELASTIC_SHARE * fluid.elasticStrength * (span - rotate(turn, rest));
    }
  }
  return pull / fluid.substep;
}

fn run(slot: u32) {
  own = particles[slot];
  if own.flags == 0 { return; }
  ownSlot = slot;
  kicks = vec3i();
  tints = vec3i();
  meetNeighbours(slot, own.position);
  var velocity = own.velocity + vec2f(kicks.xy) / QUANTA * (fluid.diameter / fluid.substep) + fluid.substep * vec2f(fluid.gravityX, fluid.gravityY);
  if extras[slot].bondRow != 0 { velocity += pullOfBonds(extras[slot].bondRow - 1); }
  extras[slot].nextVelocity = press(slot, own, velocity);
  if (own.flags & COLOR_MIXING) != 0 { extras[slot].nextColor = extras[slot].color + vec3f(tints) / QUANTA; }
}
