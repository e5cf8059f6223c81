// One thread per collider: reports the end of each pair that it owned in the last step, that touched
// and that has gone from the list. Only appends, atomically.
// Twin: events/contacts.ts

#import "../broad-phase/pair-list.wgsl"
#import "../common/each-collider.wgsl"
#import "./append.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read> pairRanges: array<PairRange>;
var<storage, read> formerPairs: array<Pair>;
var<storage, read> formerPairRanges: array<PairRange>;

fn goesOn(partner: u32, range: PairRange) -> bool {
  for (var i = range.start; i < range.start + range.count; i++) {
    if pairs[i].colliderA == partner { return (pairs[i].flags & WAS_TOUCHING) != 0; }
  }
  return false;
}

fn run(owner: u32) {
  let former = formerPairRanges[owner];
  for (var i = former.start; i < former.start + former.count; i++) {
    if (formerPairs[i].flags & TOUCHING) == 0 { continue; }
    let partner = formerPairs[i].colliderA;
    if !goesOn(partner, pairRanges[owner]) { append(bareReport(ENDED, partner, owner)); }
  }
}
