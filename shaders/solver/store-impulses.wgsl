// One thread per pair, after a step of another length than usual: turns its contact's impulses into
// those to keep. Writes only the impulses at its own constraint index.

#import "../broad-phase/pair-list.wgsl"
#import "../common/each-pair.wgsl"
#import "./keep.wgsl"
#import "./state.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read_write> impulses: array<Impulses>;

fn run(index: u32) {
  let pair = pairs[index];
  if pair.color >= GHOST || (pair.flags & DORMANT) != 0 { return; }
  let end = impulses[pair.constraintIndex];
  let kept = keptImpulses(impulsesOf(pair), carriedOf(end));
  impulses[pair.constraintIndex] = Impulses(kept.xy, kept.z, kept.w, end.totals);
}
