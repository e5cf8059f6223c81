// One thread per pair, after a step of another length than usual: turns its contact's impulses into
// those to keep. Writes only the impulses at its own constraint index.
// Twin: solver/prepare.ts

#import "../broad-phase/pair-list.wgsl"
#import "../common/each-pair.wgsl"
#import "./state.wgsl"
#import { keepImpulses }

var<storage, read> pairs: array<Pair>;
var<storage, read_write> impulses: array<Impulses>;

fn run(index: u32) {
  let pair = pairs[index];
  if pair.color >= GHOST || (pair.flags & DORMANT) != 0 { return; }
  let end = impulses[pair.constraintIndex];
  let start = impulsesOf(pair);
  var kept = Carried(start.x, start.y, start.z, start.w);
  keepImpulses(&kept, Carried(end.normal.x, end.normal.y, end.tangent, end.rolling), false);
  impulses[pair.constraintIndex] = Impulses(vec2f(kept.normalImpulse1, kept.normalImpulse2), kept.tangentImpulse, kept.rollingImpulse, end.totals);
}
