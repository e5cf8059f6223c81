// One thread per pair: gives up its colour if an anchored contact has taken it, then counts itself.
// Writes its own pair, and adds to the shared counts atomically.
// Twin: coloring/coloring.ts

#import "../common/each-pair.wgsl"
#import "../solver/overflow.wgsl"
#import "./masks.wgsl"

var<storage, read> colorMasks: array<u32>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> blockCounts: array<atomic<u32>>;

fn run(index: u32) {
  var color = pairs[index].color;
  if color >= GHOST { return; }
  if (pairs[index].flags & DORMANT) != 0 {
    atomicAdd(&blockCounts[blockCounter(index, DORMANT_BUCKET)], 1u);
    return;
  }
  let pair = pairs[index];
  if isShared(pair) {
    let anchored = ((colorMasks[pair.bodyA] | colorMasks[pair.bodyB]) >> COLOR_COUNT) & ALL_COLORS;
    if (anchored & (1u << color)) != 0 { color = OVERFLOW; }
  }
  if color == OVERFLOW {
    if (pair.flags & MOVABLE_A) != 0 { atomicAdd(&overflow[pair.bodyA], 1u); }
    if (pair.flags & MOVABLE_B) != 0 { atomicAdd(&overflow[pair.bodyB], 1u); }
  }
  pairs[index].color = color;
  pairs[index].constraintIndex = atomicAdd(&blockCounts[blockCounter(index, color)], 1u);
}
