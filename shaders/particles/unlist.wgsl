// One thread per particle: empties its bucket for the next substep, atomically.
// Twin: particles/neighbours.ts

#import "./each-substep.wgsl"

var<storage, read_write> buckets: array<atomic<u32>>;

fn run(slot: u32) {
  if particles[slot].flags != 0 { atomicStore(&buckets[cellOf(slot) & fluid.bucketMask], 0u); }
}
