// One thread per pair, after a step of another length than usual: turns its contact's impulses into
// those to keep. Writes only the impulses at its own place.
// Twin: solver/prepare.ts

#import "../broad-phase/pair-list.wgsl"
#import "../common/each.wgsl"
#import "./keep.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read_write> impulses: array<vec4f>;

fn itemCount() -> u32 {
  return status.pairCount;
}

fn run(index: u32) {
  let pair = pairs[index];
  if pair.color >= GHOST || (pair.flags & DORMANT) != 0 { return; }
  let end = impulses[pair.place];
  impulses[pair.place] = vec4f(keptImpulses(vec4f(impulsesOf(pair), 0.0), end).xyz, end.w);
}
