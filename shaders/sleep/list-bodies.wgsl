// One thread per 32 bodies, once the contacts are known to fit: lists those that are due, atomically, and clears their colours, bids
// and counts of overflow constraints. The simulated ones stay due.
// No twin: the CPU engine has its bit sets.

#import "../common/each.wgsl"
#import "../narrow-phase/found.wgsl"
#import "../common/due.wgsl"
#import "../solver/body-flags.wgsl"
#import "./wake-flags.wgsl"

var<storage, read> contacts: Contacts;
var<storage, read_write> dueBodies: GrowingDueBodies;
var<storage, read_write> colorMasks: array<u32>;
var<storage, read_write> bids: array<vec2u>;
var<storage, read_write> overflow: array<u32>;

fn itemCount() -> u32 {
  return countIfWhole((plan.bodyCount + 31) / 32, contacts.plainCount, contacts.seamCount);
}

fn run(word: u32) {
  let due = markOf(FIRST_BITS + 2 * word) & (NONE >> (32 - min(32, plan.bodyCount - 32 * word)));
  if due != 0 {
    var place = atomicAdd(&dueBodies.count, countOneBits(due));
    var simulated = 0u;
    for (var bits = due; bits != 0; bits &= bits - 1) {
      let body = 32 * word + firstTrailingBit(bits);
      let isSimulated = stateOf(body) == AWAKE;
      simulated |= u32(isSimulated) << (body % 32);
      dueBodies.items[place] = body;
      place++;
      colorMasks[body] = 0;
      bids[body] = vec2u();
      overflow[body] = select(IS_STILL, 0u, isSimulated);
    }
    setMark(FIRST_BITS + 2 * word, simulated);
  }
}
