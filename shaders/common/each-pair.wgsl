// Runs a kernel for each pair that the step has listed.

#import "../broad-phase/listed-pairs.wgsl"
#import "../broad-phase/pair-list.wgsl"
#import "./each.wgsl"

var<storage, read> listedPairs: ListedPairs;

fn itemCount() -> u32 {
  return listedPairs.counts.x + listedPairs.counts.y;
}

fn run(item: u32) {
  runOnPair(listedPairs.items[listedPlaceOf(item, listedPairs.counts.x)]);
}
