// One thread per 32 slots of pairs: picks the reported ones that have a contact or touch, and claims their places in the list atomically.
// Twin: events/contacts.ts

#import "../broad-phase/pair-list.wgsl"
#import "../common/each.wgsl"
#import "./reports.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read> reportedPairs: array<u32>;

fn itemCount() -> u32 {
  return (status.pairCount + 31) / 32;
}

fn run(word: u32) {
  for (var bits = reportedPairs[word]; bits != 0; bits &= bits - 1) {
    let index = 32 * word + firstTrailingBit(bits);
    if (pairs[index].flags & TOUCHING) != 0 || hasManifold(pairs[index].color, pairs[index].flags) {
      let place = atomicAdd(&listed.count, 1u);
      if place < plan.listedCapacity { listed.items[place].a = index; }
    }
  }
}
