// One thread per contact that may lie on a seam: pushes its entries onto their buckets atomically, and writes its own links.
// The order within a bucket is up to timing, and nothing depends on it.

#import "./entry.wgsl"

fn visit(entry: u32) {
  seams[placeOf(entry)].forced = NONE;
  seams[placeOf(entry)].links[entry & 1] = atomicExchange(&seams[bucketOf(keyOf(entry))].bucket, entry + 1);
}
