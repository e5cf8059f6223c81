// The walk over a particle's neighbours. The kernel defines `meet`.

#import "./fluid.wgsl"

// Sums over neighbours count in steps of one over this, so that their order does not matter.
const QUANTA = 1048576.0;

var<storage, read> buckets: array<u32>;

fn quantize(values: vec3f) -> vec3i {
  return vec3i(round(values * QUANTA));
}

// With `isListed`, it takes them from the particle's list. Without, it looks through nine buckets.
fn meetNeighbours(slot: u32, isListed: bool) {
  let position = particles[slot].position;
  let residual = particles[slot].residual;
  let reach = fluid.diameter + roundingAt(position);
  var cell = 0u;
  var count = u32(MAX_CROWD);
  if isListed { count = nears[slot].count; } else { cell = cellOf(slot); }
  // One loop over buckets and their particles keeps the threads of a group in step.
  var visited = 0u;
  var link = 0u;
  for (var seen = 0u; seen < count; seen++) {
    if isListed { link = nears[slot].slots[seen] + 1; }
    while link == 0 && visited < 9 {
      link = buckets[(cell + (visited / 3 - 1) * ROW_PITCH + visited % 3 - 1) & fluid.bucketMask];
      visited++;
    }
    if link == 0 { break; }
    let other = link - 1;
    let rough = sealed(particles[other].position - position);
    if !isListed { link = particles[other].next; }
    if other == slot || dot(rough, rough) >= reach * reach { continue; }
    let offset = rough + sealed(particles[other].residual - residual);
    let span = length(offset);
    if span < fluid.diameter {
      // Two in one place part along one of the axes.
      let axis = select(-1.0, 1.0, other > slot) * select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), ((other + slot) & 1) == 1);
      meet(other, 1.0 - span / fluid.diameter, select(axis, offset / max(span, 1e-18), span > 1e-18));
    }
  }
}
