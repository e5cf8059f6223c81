// In each round a waiting contact takes a colour if it won the round before, and else bids again.
// A body has at most one winner, who alone touches its mask; in round 0 masks are only read. Bids
// are atomic, and a round's bids go to the other of a body's two words than those being read.

#import "../common/counters.wgsl"
#import "../common/step.wgsl"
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
fn placeBid(body: u32, bid: u32, roundNumber: u32) {
  if atomicMax(&bids[body][roundNumber & 1], bid) == bid { atomicMax(&bids[body][roundNumber & 1], bid + 1); }
}

fn wonRound(pair: Pair, bodies: vec2u, last: u32) -> bool {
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

fn takePart(item: u32, roundNumber: u32) {
  let index = waiting[item];
  if index != NONE {
    let pair = pairs[index];
    let bodies = movableBodies(pair);
    var isDone: bool;
    if roundNumber == 0 {
      isDone = freeColors(pair, bodies) == 0;
    } else if wonRound(pair, bodies, roundNumber - 1) {
      claim(index, pair, bodies);
      isDone = true;
    }
    if isDone {
      waiting[item] = NONE;
    } else if roundNumber != plan.colorRounds {
      let bid = bidOf(pair, roundNumber);
      placeBid(bodies.x, bid, roundNumber);
      if bodies.y != bodies.x { placeBid(bodies.y, bid, roundNumber); }
    }
  }
}
