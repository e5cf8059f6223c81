// The bodies that this step looks at: the simulated ones, and with the bit IS_STILL those that are held or have changed.

#import "./list.wgsl"

const IS_STILL = 0x80000000u;

var<storage, read> dueBodies: List;

fn dueAt(item: u32) -> u32 {
  return dueBodies.items[item] & ~IS_STILL;
}
