// The walk over a particle's neighbours. The kernel defines `meet`.

#import "./crowds.wgsl"

// Sums over neighbours count in steps of one over this, so that their order does not matter.
const QUANTA = 1048576.0;

var<storage, read> buckets: array<i32>;

fn quantize(values: vec3f) -> vec3i {
  return vec3i(round(values * QUANTA));
}

fn keyIn(slot: u32, cell: u32) -> u32 {
  return keyOf(slot, buckets[barrierCountOf(cell)]);
}

// Whether a particle that was found in a list of `bucket` is of that bucket, and has the same key in the bits of `keyMask`.
fn sharesKey(other: u32, bucket: u32, key: u32, keyMask: u32) -> bool {
  return ((keyIn(other, bucket) ^ key) & keyMask) == 0 && bucketOf(other) == bucket;
}

// With `isListed`, it takes them from the particle's list. Without, it looks through nine buckets.
fn meetNeighbours(slot: u32, isListed: bool) {
  let position = particles[slot].position;
  let residual = particles[slot].residual;
  let reach = fluid.diameter + roundingAt(position);
  var cell = 0u;
  var count = NONE;
  var ownWord = 0;
  if isListed {
    count = nears[slot].count;
  } else {
    cell = cellOf(slot);
    ownWord = buckets[cell & fluid.bucketMask];
  }
  // One loop over buckets and their particles keeps the threads of a group in step.
  var visited = 0u;
  var link = 0;
  var bucket = 0u;
  // The word of the more crowded of its own bucket and the one that it looks through.
  var word = 0;
  for (var seen = 0u; seen < count; seen++) {
    if isListed { link = i32(nears[slot].slots[seen]) + 1; }
    while link == 0 && visited < 9 {
      bucket = (cell + (visited / 3 - 1) * ROW_PITCH + visited % 3 - 1) & fluid.bucketMask;
      link = buckets[bucket];
      word = min(link, ownWord);
      if link < 0 { link = buckets[listOf(bucket, keyIn(slot, cell) & keyMaskOf(link))]; }
      visited++;
    }
    if link == 0 { break; }
    let other = u32(link - 1);
    let rough = sealed(particles[other].position - position);
    if !isListed { link = i32(particles[other].next); }
    if other == slot || dot(rough, rough) >= reach * reach { continue; }
    if word < 0 {
      if !sharesKey(other, bucket, keyIn(slot, cell), keyMaskOf(word)) { continue; }
    }
    let offset = rough + sealed(particles[other].residual - residual);
    let span = length(offset);
    if span < fluid.diameter {
      // Two in one place part along one of the axes.
      let axis = select(-1.0, 1.0, other > slot) * select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), ((other + slot) & 1) == 1);
      meet(other, 1.0 - span / fluid.diameter, select(axis, offset / max(span, 1e-18), span > 1e-18));
    }
  }
}
