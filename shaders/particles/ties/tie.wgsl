// One thread per particle: ties it to each of its picks that has picked it too. In round 0 it first realigns its bonds.
// Writes only its own row of bonds, and reads no other's.
// Twins: particles/ties.ts and particles/lattice.ts

#import "./marks.wgsl"

fn realign(slot: u32) {
  for (var i = 0u; i < MAX_BONDS; i++) {
    let bond = bonds[slot][i];
    if !isTied(bond) { continue; }
    let span = between(slot, bond.other - 1);
    let rest = span * (length(vec2f(bond.restX, bond.restY)) / max(length(span), 1e-18));
    if length(span) > 1e-18 { bonds[slot][i] = Bond(bond.other, rest.x, rest.y); }
  }
}

fn hasPicked(slot: u32, other: u32) -> bool {
  var found = false;
  for (var i = 0u; i < picks[slot].count; i++) { found = found || picks[slot].slots[i] == other; }
  return found;
}

fn run(slot: u32) {
  if argument == 0 && picks[slot].realigns != 0 { realign(slot); }
  var at = 0u;
  for (var i = 0u; i < picks[slot].count; i++) {
    let other = picks[slot].slots[i];
    if !hasPicked(other, slot) { continue; }
    // It picked no more than it has room for.
    while at < MAX_BONDS - 1 && isTied(bonds[slot][at]) { at++; }
    let rest = between(slot, other);
    bonds[slot][at] = Bond(other + 1, rest.x, rest.y);
    extras[slot].bondRow = slot + 1;
  }
}
