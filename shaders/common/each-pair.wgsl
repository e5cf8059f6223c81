// Runs a kernel for each pair that the step has listed.

#import "../broad-phase/pair-list.wgsl"
#import "./each.wgsl"
#import "./list.wgsl"

var<storage, read> listedPairs: List;

fn itemCount() -> u32 {
  return listedPairs.count;
}

fn run(item: u32) {
  runOnPair(listedPairs.items[item]);
}
