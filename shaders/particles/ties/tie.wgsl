// One thread per particle: ties it to each of its picks that has picked it too.
// Writes only its own row of bonds, and reads no other's.
// Twins: particles/ties.ts and particles/lattice.ts

#import "../bonds.wgsl"
#import "./marks.wgsl"

// The rotation that best fits the rest vectors of a particle's bonds to them.
fn rotationOfBonds(slot: u32) -> vec2f {
  var sum = vec2f();
  for (var i = 0u; i < MAX_BONDS; i++) {
    let bond = bonds[slot][i];
    if isTied(bond) { sum += unrotate(vec2f(bond.restX, bond.restY), between(slot, bond.other - 1)); }
  }
  return rotationAlong(sum);
}

fn hasPicked(slot: u32, other: u32) -> bool {
  var found = false;
  for (var i = 0u; i < picks[slot].count; i++) { found = found || picks[slot].slots[i] == other; }
  return found;
}

fn run(slot: u32) {
  if picks[slot].count == 0 { return; }
  let rotation = rotationOfBonds(slot);
  var at = 0u;
  for (var i = 0u; i < picks[slot].count; i++) {
    let other = picks[slot].slots[i];
    if !hasPicked(other, slot) { continue; }
    // It picked no more than it has room for.
    while at < MAX_BONDS - 1 && isTied(bonds[slot][at]) { at++; }
    let rest = unrotate(rotation, between(slot, other));
    bonds[slot][at] = Bond(other + 1, rest.x, rest.y);
    extras[slot].bondRow = slot + 1;
  }
}
