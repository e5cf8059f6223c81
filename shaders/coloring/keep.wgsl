// One thread per pair: a contact with a colour marks it on its bodies, and one without joins the
// waiting list. Masks are set and list entries claimed atomically. The list's order does not matter.

#import "../common/counters.wgsl"
#import "../common/each.wgsl"
#import "./masks.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read_write> colorMasks: array<atomic<u32>>;
var<storage, read_write> waiting: array<u32>;
var<storage, read_write> counters: Counters;

fn itemCount() -> u32 {
  return status.pairCount;
}

fn run(index: u32) {
  if pairs[index].color >= GHOST || (pairs[index].flags & (DORMANT | PINNED)) != 0 { return; }
  let pair = pairs[index];
  if pair.color == LEFTOVER {
    waiting[atomicAdd(&counters.waiting, 1u)] = index;
  } else {
    let bodies = movableBodies(pair);
    atomicOr(&colorMasks[bodies.x], maskBit(pair, pair.color));
    atomicOr(&colorMasks[bodies.y], maskBit(pair, pair.color));
  }
}
