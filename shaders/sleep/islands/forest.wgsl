// A union-find forest over the bodies. A node is known by its key, a scrambling of its slot, and its
// parent always has a lower key. So the trees stay shallow however the bodies are numbered, and each
// island ends with the same root, its lowest key, in whatever order threads work.

#import "../../common/each.wgsl"
#import "../../model/activity.wgsl"
#import "../../model/fields.wgsl"
#import "../../model/body-states.wgsl"

const KEY_MASK = (1u << RANK_SLOT_BITS) - 1;

var<storage, read_write> activities: array<Activity>;
var<storage, read_write> parents: array<atomic<u32>>;
// RESTLESS and the rest.
var<storage, read_write> islandMarks: array<atomic<u32>>;

// The two factors are inverses modulo 2³².
fn keyOf(body: u32) -> u32 {
  return (body * 0x9e3779b1) & KEY_MASK;
}

fn bodyOf(key: u32) -> u32 {
  return (key * 0x0e8b2f51) & KEY_MASK;
}

// Halves the path as it goes. A parent only ever drops to another node of the same island.
fn rootOf(start: u32) -> u32 {
  var key = start;
  var parent = atomicLoad(&parents[bodyOf(key)]);
  while parent != key {
    let grandparent = atomicLoad(&parents[bodyOf(parent)]);
    if grandparent != parent { atomicMin(&parents[bodyOf(key)], grandparent); }
    key = parent;
    parent = grandparent;
  }
  return key;
}

// Hooks the higher root under the lower. If another thread has hooked it first, the minimum keeps only
// one of its two parents, so this thread goes on to unite those. The higher key falls in each round.
fn unite(a: u32, b: u32) {
  var keys = vec2u(keyOf(a), keyOf(b));
  loop {
    keys = vec2u(rootOf(keys.x), rootOf(keys.y));
    let low = min(keys.x, keys.y);
    let high = max(keys.x, keys.y);
    if low == high { break; }
    let former = atomicMin(&parents[bodyOf(high)], low);
    if former == high { break; }
    keys = vec2u(low, former);
  }
}

// Whether an awake body has been still for so long, s. One that rests has, unless a load is on its way through.
fn isStill(body: u32, time: f32) -> bool {
  let island = activities[body].island;
  return select(island == AWAKE && bodyStates[body].stillTime >= time, isFrozen(body), island == RESTING);
}

fn isSearched(body: u32) -> bool {
  return activities[body].island == AWAKE || (activities[body].island == RESTING && markOf(WHOLE_AT) == plan.tick);
}

fn addMarks(body: u32, marks: u32) {
  if (~atomicLoad(&islandMarks[body]) & marks) != 0 { atomicOr(&islandMarks[body], marks); }
}

// What leans on a body that is not searched is restless.
fn join(a: u32, b: u32) {
  if isSearched(a) && isSearched(b) {
    unite(a, b);
  } else {
    addMarks(a, RESTLESS);
    addMarks(b, RESTLESS);
  }
}
