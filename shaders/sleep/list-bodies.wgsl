// One thread per word of 32 bodies that has a due one, once the contacts are known to fit: lists those, atomically, and clears their colours,
// bids and counts of overflow constraints. The simulated ones stay due. A step that lists all takes every word, so a restore need list none.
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
  return countIfWhole(select(dueWordCount(), (arrayLength(&bodyStates) + 31) / 32, plan.listsAll != 0), contacts.plainCount, contacts.seamCount);
}

fn run(item: u32) {
  let word = select(dueWordAt(item), item, plan.listsAll != 0);
  let due = extractBits(markOf(dueMarkOf(word)), 0, plan.bodyCount - min(32 * word, plan.bodyCount));
  var simulated = 0u;
  if due != 0 {
    var place = atomicAdd(&dueBodies.count, countOneBits(due));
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
  }
  setMark(dueMarkOf(word), simulated);
  setMark(changedMarkOf(word), 0);
  if simulated != 0 { listWord(1 - markOf(DUE_SIDE), word); }
}
