// One thread per pair that the step has dropped, once that is certain to be taken: frees its own slot. Its reports can still read it.
// No twin: the CPU engine fills the gap at once.

#import "../common/each.wgsl"
#import "./pair-list.wgsl"

var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> pairTiles: array<PairTile>;
var<storage, read_write> reportedPairs: array<atomic<u32>>;

fn itemCount() -> u32 {
  return status.lostCount;
}

fn run(item: u32) {
  let index = pairTiles[item / TILE].spares[item % TILE].lost;
  let place = status.freedFrom + item;
  pairTiles[place / TILE].spares[place % TILE].free = index;
  pairs[index].bodyA = NONE;
  pairs[index].color = APART;
  if (pairs[index].flags & REPORTED) != 0 { atomicAnd(&reportedPairs[index / 32], ~(1u << (index % 32))); }
}
