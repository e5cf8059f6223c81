// One thread per particle: pushes it onto its cell's list atomically, and writes its own link. The order within a list is up
// to timing, so sums over neighbours are made in integers. No thread writes a crowded bucket's word, and no write makes one.
// Twin: particles/neighbours.ts

#import "./crowds.wgsl"
#import "./each-substep.wgsl"

var<storage, read_write> buckets: array<atomic<i32>>;

fn run(slot: u32) {
  if particles[slot].flags == 0 { return; }
  var head = bucketOf(slot);
  let word = atomicLoad(&buckets[head]);
  if isCrowded(word) { head = listOf(head, keyOf(slot, atomicLoad(&buckets[barrierCountOf(head)])) & keyMaskOf(word)); }
  particles[slot].next = u32(max(atomicExchange(&buckets[head], i32(slot) + 1), 0));
}
