// One thread per body: if it is not drowsy, marks its island restless. Marks are set atomically, all alike.

#import "./forest.wgsl"

var<storage, read_write> restless: array<atomic<u32>>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  if !isDrowsy(body) { atomicStore(&restless[bodyOf(rootOf(keyOf(body)))], 1u); }
}
