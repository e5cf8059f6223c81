// One thread per body: if it is not drowsy or a motor has marked it, marks its island restless.
// Marks are set atomically, all alike.

#import "./forest.wgsl"

var<storage, read_write> restless: array<atomic<u32>>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  if !isDrowsy(body) || atomicLoad(&restless[body]) != 0 { atomicStore(&restless[bodyOf(rootOf(keyOf(body)))], 1u); }
}
