// One thread per pair, after a step of another length than usual: turns its contact's impulses into
// those to keep. Writes only the impulses at its own constraint index.
// Twin: solver/prepare.ts

#import "../broad-phase/pair-list.wgsl"
#import "../common/each-pair.wgsl"
#import "./keep.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read_write> impulses: array<vec4f>;

fn run(index: u32) {
  let pair = pairs[index];
  if pair.color >= GHOST || (pair.flags & DORMANT) != 0 { return; }
  let end = impulses[pair.constraintIndex];
  impulses[pair.constraintIndex] = vec4f(keptImpulses(vec4f(impulsesOf(pair), 0.0), end).xyz, end.w);
}
