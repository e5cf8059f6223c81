// One thread per contact that may lie on a seam: pushes its entries onto their buckets atomically, and writes its own links.
// The order within a bucket is up to timing, and nothing depends on it.

#import "./entry.wgsl"

fn visit(entry: u32) {
  seams[entry >> 1].forced = NONE;
  seams[entry >> 1].burials[entry & 1] = 0;
  seams[entry >> 1].links[entry & 1] = atomicExchange(&seamBuckets[bucketOf(keyOf(entry))], entry + 1);
}
