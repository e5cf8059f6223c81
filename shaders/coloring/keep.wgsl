// One thread per pair: a contact with a colour marks it on its bodies, and one without, or
// whose colour a joint has taken, joins the waiting list.
// Masks are set and list entries claimed atomically. The list's order does not matter.
// Twin: coloring/coloring.ts

#import "../common/counters.wgsl"
#import "../common/each-pair.wgsl"
#import "./masks.wgsl"

var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> colorMasks: array<atomic<u32>>;
var<storage, read_write> waiting: array<u32>;
var<storage, read_write> counters: Counters;

fn run(index: u32) {
  if pairs[index].color >= GHOST || (pairs[index].flags & (DORMANT | PINNED)) != 0 { return; }
  let pair = pairs[index];
  let bodies = movableBodies(pair);
  var taken = 0u;
  if plan.jointCount != 0 { taken = (atomicLoad(&colorMasks[bodies.x]) | atomicLoad(&colorMasks[bodies.y])) >> JOINT_MASK_SHIFT; }
  if pair.color == OVERFLOW || (taken & (1u << pair.color)) != 0 {
    pairs[index].color = OVERFLOW;
    waiting[atomicAdd(&counters.waiting, 1u)] = index;
  } else {
    atomicOr(&colorMasks[bodies.x], maskBit(pair, pair.color));
    atomicOr(&colorMasks[bodies.y], maskBit(pair, pair.color));
  }
}
