// One thread per pair: marks itself if a joint keeps its bodies from colliding.
// Twin: joints/linkage.ts

#import "../../broad-phase/pair-list.wgsl"
#import "../../common/each.wgsl"
#import "./table.wgsl"

var<storage, read_write> pairs: array<Pair>;

fn itemCount() -> u32 {
  return status.pairCount;
}

fn run(index: u32) {
  let flags = pairs[index].flags;
  if (flags & SENSES) == 0 && areMuted(pairs[index].bodyA, pairs[index].bodyB) { pairs[index].flags = flags | MUTED; }
}
