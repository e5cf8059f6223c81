// One thread per pair: joins the trees of two bodies in contact, if either is drowsy. It hooks a root
// by compare-exchange, which succeeds only while that is still a root, and otherwise tries again.
// No thread waits for another, and no link is ever lost, so one dispatch finishes the labelling.

#import "../../broad-phase/pair-list.wgsl"
#import "./forest.wgsl"

var<storage, read> pairs: array<Pair>;

fn itemCount() -> u32 {
  return status.pairCount;
}

fn run(index: u32) {
  if pairs[index].color == APART || (pairs[index].flags & DORMANT) != 0 { return; }
  let a = pairs[index].bodyA;
  let b = pairs[index].bodyB;
  if activities[a].island == INERT || activities[b].island == INERT || !(isDrowsy(a) || isDrowsy(b)) { return; }
  unite(a, b);
}
