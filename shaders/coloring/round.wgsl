// One thread per waiting contact: takes a colour if it won round `argument` - 1, else bids again.
// A body has at most one winner, who alone touches its mask; in round 0 masks are only read. Bids
// are atomic, and a round's bids go to the other of a body's two words than those being read.
// Twin: coloring/coloring.ts

#import "../common/counters.wgsl"
#import "../common/each.wgsl"
#import "./bid.wgsl"
#import "./masks.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read_write> counters: Counters;
var<storage, read_write> waiting: array<u32>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> colorMasks: array<u32>;
var<storage, read_write> bids: array<array<atomic<u32>, 2>>;

fn freeColors(pair: Pair, bodies: vec2u) -> u32 {
  let held = colorMasks[bodies.x] | colorMasks[bodies.y];
  return ALL_COLORS & ~((held >> COLOR_COUNT) | select(0u, held, isShared(pair)));
}

// If two bids tie for the lead, the later to arrive spoils both, whichever it is.
fn placeBid(body: u32, bid: u32) {
  if atomicMax(&bids[body][argument & 1], bid) == bid { atomicMax(&bids[body][argument & 1], bid + 1); }
}

fn wonLastRound(pair: Pair, bodies: vec2u) -> bool {
  let last = argument - 1;
  let bid = bidOf(pair, last);
  return atomicLoad(&bids[bodies.x][last & 1]) == bid && atomicLoad(&bids[bodies.y][last & 1]) == bid;
}

fn claim(index: u32, pair: Pair, bodies: vec2u) {
  let free = freeColors(pair, bodies);
  if free == 0 { return; }
  let color = select(firstLeadingBit(free), firstTrailingBit(free), isShared(pair));
  pairs[index].color = color;
  colorMasks[bodies.x] |= maskBit(pair, color);
  colorMasks[bodies.y] |= maskBit(pair, color);
}

fn itemCount() -> u32 {
  return atomicLoad(&counters.waiting);
}

fn run(item: u32) {
  let index = waiting[item];
  if index == NONE { return; }
  let pair = pairs[index];
  let bodies = movableBodies(pair);
  if argument == 0 {
    if freeColors(pair, bodies) == 0 {
      waiting[item] = NONE;
      return;
    }
  } else if wonLastRound(pair, bodies) {
    claim(index, pair, bodies);
    waiting[item] = NONE;
    return;
  }
  if argument == plan.colorRounds { return; }
  let bid = bidOf(pair, argument);
  placeBid(bodies.x, bid);
  if bodies.y != bodies.x { placeBid(bodies.y, bid); }
}
