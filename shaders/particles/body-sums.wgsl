#import "../solver/fixed-point.wgsl"

// For each body: how many particles touch it, and in fixed point what they add to its velocity.
struct BodySum {
  count: atomic<u32>,
  words: array<atomic<u32>, 6>,
}

var<storage, read_write> bodySums: array<BodySum>;
