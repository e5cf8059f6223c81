// The bodies that this step looks at: the simulated ones, and those that are held or have changed. From the end of the list come
// the loose ones among them, which no contact of the first colour integrates.

#import "./step.wgsl"

struct DueBodies {
  count: u32,
  looseCount: u32,
  items: array<u32>,
}

struct GrowingDueBodies {
  count: atomic<u32>,
  looseCount: atomic<u32>,
  items: array<u32>,
}

var<storage, read> dueBodies: DueBodies;

fn dueAt(item: u32) -> u32 {
  return dueBodies.items[item];
}

fn loosePlaceOf(item: u32) -> u32 {
  return 2 * plan.bodyCount - 1 - item;
}
