// One thread per CROWD_SAMPLING slots: counts one of them in its bucket, atomically. The buckets are empty before.
// No twin: the CPU engine's buckets are in the order of slots, and it takes the first of a crowd.

#import "./crowds.wgsl"

var<storage, read_write> buckets: array<atomic<i32>>;

fn itemCount() -> u32 {
  return select(0u, fluid.count / CROWD_SAMPLING, argument < fluid.substeps);
}

fn run(item: u32) {
  // A fixed place in each run of slots would miss all but one of some emitters that take turns.
  let slot = item * CROWD_SAMPLING + ((item * GOLDEN) >> 16) * CROWD_SAMPLING / 0x10000;
  let flags = particles[slot].flags;
  if flags == 0 { return; }
  let bucket = bucketOf(slot);
  atomicSub(&buckets[bucket], 1);
  if (flags & BARRIER) != 0 { atomicSub(&buckets[barrierCountOf(bucket)], 1); }
}
