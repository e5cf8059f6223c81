// One thread per particle: empties its bucket for the next listing, atomically.
// Twin: particles/neighbours.ts

#import "./each-substep.wgsl"
#import "./empty-buckets.wgsl"

fn run(slot: u32) {
  emptyBucketsOf(slot);
}
