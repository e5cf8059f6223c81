// One thread per pair: empties its entries' buckets for the next step, atomically.

#import "./entry.wgsl"

var<storage, read_write> seams: array<atomic<u32>>;

fn visit(entry: u32) {
  atomicStore(&seams[bucketOf(keyOf(entry))], 0u);
}
