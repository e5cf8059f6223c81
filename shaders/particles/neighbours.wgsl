// The walk over a particle's neighbours. The kernel defines `meet`.

#import "./fluid.wgsl"

// Sums over neighbours count in steps of one over this, so that their order does not matter.
const QUANTA = 1048576.0;

var<storage, read> buckets: array<u32>;

fn quantize(values: vec3f) -> vec3i {
  return vec3i(round(values * QUANTA));
}

fn meetNeighbours(slot: u32, position: vec2f) {
  let cell = cellOf(position);
  // One loop over buckets and their particles keeps the threads of a group in step.
  var visited = 0u;
  var link = 0u;
  for (var seen = 0u; seen < MAX_CROWD; seen++) {
    while link == 0 && visited < 9 {
      link = buckets[(cell + (visited / 3 - 1) * ROW_PITCH + visited % 3 - 1) & fluid.bucketMask];
      visited++;
    }
    if link == 0 { break; }
    let other = link - 1;
    let between = particles[other].position - position;
    link = particles[other].next;
    let span = length(between);
    if other != slot && span < fluid.diameter {
      // Two in one place part along one of the axes.
      let axis = select(-1.0, 1.0, other > slot) * select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), ((other + slot) & 1) == 1);
      meet(other, 1.0 - span / fluid.diameter, select(axis, between / max(span, 1e-18), span > 1e-18));
    }
  }
}

fn isTied(bond: Bond) -> bool {
  return bond.other != 0 && particles[bond.other - 1].flags != 0;
}

// Where the other end of a bond is about to be, from this one.
fn spanOf(own: Particle, other: u32) -> vec2f {
  return particles[other].position - own.position + BOND_FORESIGHT * fluid.substep * (particles[other].velocity - own.velocity);
}
