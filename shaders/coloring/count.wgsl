// One thread per contact: gives up its colour if an anchored contact has taken it, then counts itself.
// Writes its own pair, and adds to the shared counts atomically.
// Twin: coloring/coloring.ts

#import "../narrow-phase/each-found.wgsl"
#import "../solver/overflow.wgsl"
#import "./masks.wgsl"

var<storage, read> contacts: Contacts;
var<storage, read> colorMasks: array<u32>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> blockCounts: array<array<atomic<u32>, 4>>;

fn run(item: u32) {
  let index = contacts.items[contactIndexOf(item, contacts.plainCount)].pair;
  let pair = pairs[index];
  var color = pair.color;
  if color < GHOST && (pair.flags & DORMANT) == 0 {
    let anchored = ((colorMasks[pair.bodyA] | colorMasks[pair.bodyB]) >> COLOR_COUNT) & ALL_COLORS;
    if isShared(pair) && (anchored & (1u << color)) != 0 { color = OVERFLOW; }
    if color == OVERFLOW {
      if (pair.flags & MOVABLE_A) != 0 { atomicAdd(&overflow[pair.bodyA], 1u); }
      if (pair.flags & MOVABLE_B) != 0 { atomicAdd(&overflow[pair.bodyB], 1u); }
      pairs[index].color = color;
    }
    pairs[index].constraintIndex = atomicAdd(&blockCounts[runOf(item, color)][kindOf(pair)], 1u);
  }
}
