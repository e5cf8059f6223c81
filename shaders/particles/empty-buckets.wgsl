#import "./crowds.wgsl"

var<storage, read_write> buckets: array<atomic<i32>>;

// Once this has run for every slot, all of `buckets` is zero. A system that can have a crowd has more slots than spare words.
fn emptyBucketsOf(slot: u32) {
  if particles[slot].flags != 0 { atomicStore(&buckets[bucketOf(slot)], 0); }
  if slot < 2 * spareCount() { atomicStore(&buckets[fluid.bucketMask + 1 + slot], 0); }
}
