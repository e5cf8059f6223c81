// One thread per particle: pushes it onto its cell's bucket atomically, and writes its own link. The
// order within a bucket is up to timing, so sums over neighbours are made in integers.
// Twin: particles/neighbours.ts

#import "./each-substep.wgsl"

var<storage, read_write> buckets: array<atomic<u32>>;

fn run(slot: u32) {
  if particles[slot].flags == 0 { return; }
  particles[slot].next = atomicExchange(&buckets[cellOf(slot) & fluid.bucketMask], slot + 1);
}
