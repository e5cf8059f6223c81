// A hash table of the pairs of bodies that a joint keeps from colliding. It is made afresh in each step.

#import "../../common/step.wgsl"

// Each joint's slot has one bucket and one entry. A link is an entry's slot plus one, or 0.
struct FilterEntry {
  slots: vec2u,
  next: u32,
  first: atomic<u32>,
}

var<storage, read_write> jointFilter: array<FilterEntry>;

fn inOrder(a: u32, b: u32) -> vec2u {
  return vec2u(min(a, b), max(a, b));
}

fn hashOfSlots(slots: vec2u) -> u32 {
  return ((slots.x * 0x9e3779b1) ^ (slots.y * 0x85ebca77)) >> 2;
}

fn filterBucket(bodies: vec2u) -> u32 {
  return hashOfSlots(bodies) % plan.jointCount;
}

// Writes an entry, and pushes it onto a bucket atomically.
fn addToFilter(entry: u32, slots: vec2u, bucket: u32) {
  jointFilter[entry].slots = slots;
  jointFilter[entry].next = atomicExchange(&jointFilter[bucket].first, entry + 1);
}

fn isInFilter(slots: vec2u, bucket: u32) -> bool {
  var link = atomicLoad(&jointFilter[bucket].first);
  while link != 0 && any(jointFilter[link - 1].slots != slots) { link = jointFilter[link - 1].next; }
  return link != 0;
}

fn isFilteredByJoint(a: u32, b: u32) -> bool {
  if plan.jointCount == 0 { return false; }
  return isInFilter(inOrder(a, b), filterBucket(inOrder(a, b)));
}
