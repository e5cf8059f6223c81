// One thread per pair that the step has dropped: reports its end, if it touched. Only appends, atomically.
// Twin: events/contacts.ts

#import "../broad-phase/pair-list.wgsl"
#import "../common/each.wgsl"
#import "./append.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read> pairTiles: array<PairTile>;

fn itemCount() -> u32 {
  return status.lostCount;
}

fn run(item: u32) {
  let pair = pairs[pairTiles[item / TILE].spares[item % TILE].lost];
  if (pair.flags & TOUCHING) != 0 { append(bareReport(ENDED, pair.colliderA, pair.colliderB)); }
}
