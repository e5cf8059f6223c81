// One thread per pair: joins the trees of two bodies in contact, if either is drowsy. Parents change only
// by atomic minimum. No thread waits for another, and no link is lost, so one dispatch finishes the labelling.

#import "../../broad-phase/pair-list.wgsl"
#import "../../common/each-pair.wgsl"
#import "./forest.wgsl"

var<storage, read> pairs: array<Pair>;

fn run(index: u32) {
  if pairs[index].color == APART || (pairs[index].flags & DORMANT) != 0 { return; }
  let a = pairs[index].bodyA;
  let b = pairs[index].bodyB;
  if activities[a].island == INERT || activities[b].island == INERT || !(isDrowsy(a) || isDrowsy(b)) { return; }
  unite(a, b);
}
