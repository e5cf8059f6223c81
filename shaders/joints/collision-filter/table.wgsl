// A hash table of the pairs of bodies that a joint keeps from colliding. It is made afresh in each step.

#import "../../common/step.wgsl"

// Each joint's slot has one bucket and one entry. A link is an entry's slot plus one, or 0.
struct FilterEntry {
  bodies: vec2u,
  next: u32,
  first: atomic<u32>,
}

var<storage, read_write> jointFilter: array<FilterEntry>;

fn inOrder(a: u32, b: u32) -> vec2u {
  return vec2u(min(a, b), max(a, b));
}

fn filterBucket(bodies: vec2u) -> u32 {
  return (((bodies.x * 0x9e3779b1) ^ (bodies.y * 0x85ebca77)) >> 2) % plan.jointCount;
}

fn isFilteredByJoint(a: u32, b: u32) -> bool {
  if plan.jointCount == 0 { return false; }
  let bodies = inOrder(a, b);
  var link = atomicLoad(&jointFilter[filterBucket(bodies)].first);
  while link != 0 && any(jointFilter[link - 1].bodies != bodies) { link = jointFilter[link - 1].next; }
  return link != 0;
}
