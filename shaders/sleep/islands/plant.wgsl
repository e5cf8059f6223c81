// One thread per body: makes it a tree of its own. Writes only its own entries.

#import "./forest.wgsl"

var<storage, read_write> restless: array<u32>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  atomicStore(&parents[body], keyOf(body));
  restless[body] = 0;
}
