// Spring and elastic groups.
// Twin: particles/bonds.ts

#import "./fluid.wgsl"

// Where the other end of a bond is about to be, from this one.
fn spanOf(slot: u32, other: u32) -> vec2f {
  return between(slot, other) + BOND_FORESIGHT * fluid.substep * (particles[other].velocity - particles[slot].velocity);
}

// The xx, xy and yy of the symmetric part of a ⊗ b.
fn outer(a: vec2f, b: vec2f) -> vec3f {
  return vec3f(a.x * b.x, (a.x * b.y + a.y * b.x) / 2.0, a.y * b.y);
}

// A rest vector under the creep of one end.
fn crept(bond: Bond, slot: u32) -> vec2f {
  let creep = CREEP_SHARE * extras[slot].creep;
  return vec2f(bond.restX, bond.restY) + bond.restX * creep.xy + bond.restY * creep.yz;
}

fn rotationAlong(sum: vec2f) -> vec2f {
  return select(vec2f(1.0, 0.0), sum / max(length(sum), 1e-18), length(sum) > 1e-18);
}

// A bond of `slot`, with the rest vector on the axes of its other end.
fn asOtherHas(bond: Bond, slot: u32) -> Bond {
  var found = bond;
  if fluid.hasLateTies != 0 {
    let row = extras[bond.other - 1].bondRow - 1;
    for (var i = 0u; i < MAX_BONDS; i++) {
      if bonds[row][i].other == slot + 1 { found = Bond(bond.other, -bonds[row][i].restX, -bonds[row][i].restY); }
    }
  }
  return found;
}

// Sets a particle's turn, and moves its creep toward its strain.
fn fitBonds(slot: u32, row: u32) {
  var sum = vec2f();
  for (var i = 0u; i < MAX_BONDS; i++) {
    let bond = bonds[row][i];
    if isTied(bond) { sum += unrotate(crept(bond, slot), spanOf(slot, bond.other - 1)); }
  }
  let turn = rotationAlong(sum);
  var strain = vec3f();
  var spread = vec3f();
  for (var i = 0u; i < MAX_BONDS; i++) {
    let bond = bonds[row][i];
    if !isTied(bond) { continue; }
    let flags = particles[slot].flags | particles[bond.other - 1].flags;
    let rest = vec2f(bond.restX, bond.restY);
    let span = spanOf(slot, bond.other - 1);
    let stretch = select(0.0, length(span) / max(length(rest), 1e-18) - 1.0, (flags & SPRING) != 0);
    strain += outer(select(stretch * rest, unrotate(turn, span) - rest, (flags & ELASTIC) != 0), rest);
    spread += outer(rest, rest);
  }
  let largest = (spread.x + spread.z) / 2.0 + length(vec2f((spread.x - spread.z) / 2.0, spread.y));
  nears[slot].turn = turn;
  extras[slot].creep += fluid.creepRate * (strain / max(largest, 1e-30) - extras[slot].creep);
}

// What its bonds add to a particle's velocity.
fn pullOfBonds(slot: u32, row: u32) -> vec2f {
  var pull = vec2f();
  for (var i = 0u; i < MAX_BONDS; i++) {
    let bond = bonds[row][i];
    if !isTied(bond) { continue; }
    let other = bond.other - 1;
    let flags = particles[slot].flags | particles[other].flags;
    let own = crept(bond, slot);
    let others = crept(asOtherHas(bond, slot), other);
    let span = spanOf(slot, other);
    if (flags & SPRING) != 0 && length(span) > 0.0 {
      pull += SPRING_SHARE * fluid.springStrength * (1.0 - (length(own) + length(others)) / (2.0 * length(span))) * span;
    }
    if (flags & ELASTIC) != 0 {
      pull += ELASTIC_SHARE * fluid.elasticStrength * (span - (rotate(nears[slot].turn, own) + rotate(nears[other].turn, others)) / 2.0);
    }
  }
  return pull / ((1.0 - CREEP_SHARE) * fluid.substep);
}
