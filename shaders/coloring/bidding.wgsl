// In each round a waiting contact takes a colour if it won the round before, and else bids again.
// A body has at most one winner, who alone touches its mask; in round 0 masks are only read. Bids
// are atomic, and a round's bids go to the other of a body's two words than those being read.

#import "../common/counters.wgsl"
#import "../common/step.wgsl"
#import "../narrow-phase/write-contact.wgsl"
#import "./hash.wgsl"
#import "./masks.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read_write> counters: Counters;
var<storage, read_write> waiting: array<u32>;
var<storage, read> pairs: array<Pair>;
var<storage, read_write> contacts: Contacts;
var<storage, read_write> colorMasks: array<u32>;
var<storage, read_write> bids: array<array<atomic<u32>, 2>>;

fn freeColors(entry: Entry, bodies: vec2u) -> u32 {
  let held = colorMasks[bodies.x] | colorMasks[bodies.y];
  return ALL_COLORS & ~((held >> COLOR_COUNT) | select(1u, held, isShared(entry.flags)));
}

// A contact's bid in a round: the round, an anchored bit, the rank of its gap or more of the hash, a hash of the pair, and a bit for ties.
fn bidOf(place: u32, entry: Entry, roundNumber: u32) -> u32 {
  var bid = hashOfPair(entry.pair, roundNumber << 24) >> 9;
  if !isShared(entry.flags) {
    let gaps = planeAt(place).zw;
    let rank = GAP_RANKS * sqrt(max(min(gaps.x, gaps.y) / plan.unit + SPECULATIVE_DISTANCE, 0.0));
    bid = select(bid, (u32(min(rank + 0.5, 0xffff)) << 7) | (bid & 0x7f), roundNumber < RANKED_ROUNDS) | (1 << 23);
  }
  return ((roundNumber + 1) << 25) | (bid << 1);
}

// If two bids tie for the lead, the later to arrive spoils both, whichever it is.
fn placeBid(body: u32, bid: u32, roundNumber: u32) {
  if atomicMax(&bids[body][roundNumber & 1], bid) == bid { atomicMax(&bids[body][roundNumber & 1], bid + 1); }
}

fn wonRound(place: u32, entry: Entry, bodies: vec2u, last: u32) -> bool {
  let bid = bidOf(place, entry, last);
  return atomicLoad(&bids[bodies.x][last & 1]) == bid && atomicLoad(&bids[bodies.y][last & 1]) == bid;
}

fn claim(place: u32, entry: Entry, bodies: vec2u) {
  let free = freeColors(entry, bodies);
  if free == 0 { return; }
  let color = select(firstLeadingBit(free), firstTrailingBit(free), isShared(entry.flags));
  recolor(place, color);
  colorMasks[bodies.x] |= maskBit(entry, color);
  colorMasks[bodies.y] |= maskBit(entry, color);
}

fn takePart(item: u32, roundNumber: u32) {
  let place = waiting[item];
  if place != NONE {
    let entry = entryAt(place);
    let bodies = movableBodies(entry);
    var isDone: bool;
    if roundNumber == 0 {
      isDone = freeColors(entry, bodies) == 0;
    } else if wonRound(place, entry, bodies, roundNumber - 1) {
      claim(place, entry, bodies);
      isDone = true;
    }
    if isDone {
      waiting[item] = NONE;
    } else if roundNumber != plan.colorRounds {
      let bid = bidOf(place, entry, roundNumber);
      placeBid(bodies.x, bid, roundNumber);
      if bodies.y != bodies.x { placeBid(bodies.y, bid, roundNumber); }
    }
  }
}
