// One thread per contact, after a step of another length than usual: turns its contact's impulses into
// those to keep. Writes only the impulses at its own constraint index.
// Twin: solver/prepare.ts

#import "../common/each-entry.wgsl"
#import "./state.wgsl"
#import { keepImpulses }

var<storage, read> pairs: array<Pair>;
var<storage, read_write> impulses: array<Impulses>;

fn runOnPair(index: u32) {
  let pair = pairs[index];
  if pair.color >= GHOST || (pair.flags & DORMANT) != 0 { return; }
  let end = impulses[pair.constraintIndex];
  var kept = carriedOf(pair.impulses);
  keepImpulses(&kept, carriedOf(vectorOf(end)), false);
  impulses[pair.constraintIndex] = Impulses(vec2f(kept.normalImpulse1, kept.normalImpulse2), kept.tangentImpulse, kept.rollingImpulse, end.totals);
}
