#import "../solver/fixed-point.wgsl"

// For each body: how many particles touch it, and in fixed point what they add to its velocity.
struct BodySum {
  count: atomic<u32>,
  words: array<atomic<u32>, 6>,
  // Not this body's, but an entry of the list of those that are touched.
  listed: u32,
}

struct BodySums {
  // The length of that list as it grows, and once it is whole.
  growingCount: atomic<u32>,
  listedCount: u32,
  items: array<BodySum>,
}

var<storage, read_write> bodySums: BodySums;
