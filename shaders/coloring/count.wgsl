// One thread per contact: gives up its colour if an anchored contact has taken it, and counts itself. The step is now certain to be
// taken, so it also brings its pair up to date. Writes its own pair and colour, and adds to the shared counts atomically.
// Twin: coloring/coloring.ts

#import "../common/counters.wgsl"
#import "../narrow-phase/carry.wgsl"
#import "../narrow-phase/each-found.wgsl"
#import "../narrow-phase/write-contact.wgsl"
#import "../sleep/rest.wgsl"
#import "../solver/overflow.wgsl"
#import "../solver/state.wgsl"
#import "./masks.wgsl"
#import { beginRest }

var<storage, read> colorMasks: array<u32>;
var<storage, read_write> contacts: Contacts;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> blockCounts: array<array<atomic<u32>, 4>>;
var<storage, read_write> counters: Counters;
var<storage, read_write> coldData: array<ColdData>;

fn updatePair(place: u32, entry: Entry, color: u32) {
  let index = entry.pair;
  let former = pairs[index].flags;
  let wasSolid = pairs[index].color < GHOST;
  let isDormant = (entry.flags & DORMANT) != 0;
  if wasSolid && ((entry.flags ^ former) & DORMANT) != 0 { atomicAdd(&counters.dormantContacts, select(NONE, 1u, isDormant)); }
  if (entry.flags & (RESTED | DORMANT)) == RESTED && ((former & RESTED) == 0 || !wasSolid) {
    var rest: Rest;
    beginRest(&rest, carriedOf(pairs[index].impulses), wasSolid);
    storeRest(index, rest);
  }
  let isMade = !isDormant && hasManifold(color, entry.flags);
  if isMade && plan.talliesImpulses != 0 {
    let kept = select(vec2u(), vec2u(NO_FEATURE), keptPointsOf(entry.flags));
    let gone = select(kept, kept.yx, (entry.flags & IS_SWAPPED) != 0);
    coldData[place].removed = select(NONE, pairs[index].features, wasSolid) | gone.x | (gone.y << 16);
  }
  if isMade { pairs[index].features = extrasAt(place).features; }
  pairs[index].flags = entry.flags;
  pairs[index].color = color;
  pairs[index].contact = select(0u, place, isMade);
}

fn runOnContact(item: u32, place: u32) {
  let entry = entryAt(place);
  let formerColor = indexAt(place);
  var color = colorAt(place);
  if isSolved(place) {
    let anchored = ((colorMasks[entry.bodyA] | colorMasks[entry.bodyB]) >> COLOR_COUNT) & ALL_COLORS;
    if isShared(entry.flags) && (anchored & (1u << color)) != 0 { color = OVERFLOW; }
    if color == OVERFLOW || color == 0 {
      let gain = select(1u, IN_FIRST_COLOR, color == 0);
      if (entry.flags & MOVABLE_A) != 0 { atomicAdd(&overflow[entry.bodyA], gain); }
      if (entry.flags & MOVABLE_B) != 0 { atomicAdd(&overflow[entry.bodyB], gain); }
    }
    setColorAt(place, color, atomicAdd(&blockCounts[runOf(item, color)][kindOf(entry)], 1u));
  }
  if color != formerColor || (entry.flags & HAS_CHANGED) != 0 { updatePair(place, entry, color); }
}
