// One thread per contact that may lie on a seam: pushes its entries onto their buckets atomically, and writes its own links.
// The order within a bucket is up to timing, and nothing depends on it.

#import "./entry.wgsl"

var<storage, read_write> seams: array<atomic<u32>>;

fn visit(entry: u32) {
  pairs[entry >> 1].impulses[2] = NONE;
  pairs[entry >> 1].impulses[entry & 1] = atomicExchange(&seams[bucketOf(keyOf(entry))], entry + 1);
}
