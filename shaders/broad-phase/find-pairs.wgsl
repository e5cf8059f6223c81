// One thread per listed leaf: brings the pairs that its collider owns up to date, and lists them. Those are the pairs with colliders of higher
// rank, so the ground's thread never walks its grains. It writes only its own pairs, and claims slots and places in lists atomically.
// Which it gets is up to timing, and nothing depends on it. A replay finds what is done already, and goes on from there.

#import "../common/counters.wgsl"
#import "../common/each.wgsl"
#import "./listed-pairs.wgsl"
#import "../model/filter.wgsl"
#import "./pair-list.wgsl"
#import "./tree/listed.wgsl"
#import "./tree/search.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read_write> bounds: array<Bounds>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> pairTiles: array<PairTile>;
var<storage, read_write> listedPairs: GrowingListedPairs;
// A bit for each slot whose pair is REPORTED.
var<storage, read_write> reportedPairs: array<atomic<u32>>;
var<storage, read_write> counters: Counters;

// No list is longer. A walk ends there, so that it ends even if a faulty driver has left a cycle.
const MAX_LINKS = u32(MAX_PARTNERS) + 1;

fn shrinkFlagsOf(a: u32, b: u32) -> u32 {
  return max(colliders[a].flags, colliders[b].flags) & (MAX_SHRINK << SHRINK_SHIFT);
}

fn linkOf(index: u32) -> PairLink {
  return pairTiles[index / TILE].links[index % TILE];
}

// It also gives the pair the shrink that an edit may have changed.
fn isStale(index: u32, partner: u32, leaf: Node) -> bool {
  var stale = false;
  if (leaf.flags & BOX_MOVED) != 0 || bounds[partner].movedAt > status.ranAt { stale = !boxesOverlap(leaf.box, bounds[partner].box); }
  if plan.hasEdits != 0 && (pairs[index].color != APART || pairs[index].contact <= status.ranAt) {
    stale |= colliders[partner].renewedAt == plan.tick || colliders[leaf.child].renewedAt == plan.tick;
    let flags = (pairs[index].flags & ((1 << SHRINK_SHIFT) - 1)) | shrinkFlagsOf(partner, leaf.child);
    if flags != pairs[index].flags { pairs[index].flags = flags; }
  }
  return stale;
}

// One in the half of the list that a pair belongs in.
fn tallyOf(partner: u32) -> vec2u {
  return select(vec2u(1, 0), vec2u(0, 1), partner >= HAS_EDGES);
}

// An owner's pairs that last.
struct Kept {
  // For each half of the list.
  counts: vec2u,
  // The last eight partners, which are all that most colliders have; or NONE.
  partners: array<vec4u, 2>,
}

fn dropStale(leaf: Node) -> Kept {
  var kept = Kept(vec2u(), array(vec4u(NONE), vec4u(NONE)));
  var previous = NONE;
  var index = bounds[leaf.child].firstPair - 1;
  for (var visit = 0u; visit < MAX_LINKS; visit++) {
    if index == NONE { break; }
    let link = linkOf(index);
    if isStale(index, link.partner & ~HAS_EDGES, leaf) {
      if previous == NONE { bounds[leaf.child].firstPair = link.next; } else { pairTiles[previous / TILE].links[previous % TILE].next = link.next; }
      let place = atomicAdd(&counters.lostPairs, 1u);
      pairTiles[place / TILE].spares[place % TILE].lost = index;
      if (pairs[index].flags & DORMANT) != 0 && pairs[index].color < GHOST { atomicSub(&counters.dormantContacts, 1u); }
    } else {
      previous = index;
      let last = kept.partners;
      kept = Kept(kept.counts + tallyOf(link.partner), array(vec4u(link.partner & ~HAS_EDGES, last[0].xyz), vec4u(last[0].w, last[1].xyz)));
    }
    index = link.next - 1;
  }
  return kept;
}

fn hasPair(kept: Kept, first: u32, partner: u32) -> bool {
  var has = any((kept.partners[0] == vec4u(partner)) | (kept.partners[1] == vec4u(partner)));
  if !has && kept.counts.x + kept.counts.y > 8 {
    var next = first;
    for (var visit = 0u; visit < MAX_LINKS; visit++) {
      if next == 0 || (linkOf(next - 1).partner & ~HAS_EDGES) == partner { break; }
      next = linkOf(next - 1).next;
    }
    has = next != 0;
  }
  return has;
}

// The checkpoint that follows halts the step if there was no room.
fn addPair(partner: u32, owner: u32) -> vec2u {
  let link = PairLink(bounds[owner].firstPair, partner | select(0u, HAS_EDGES, min(colliders[partner].vertexCount, colliders[owner].vertexCount) > 1));
  let taken = atomicAdd(&counters.takenPairs, 1u) & 0x7fffffff;
  var index = counters.pairEnd + taken - counters.freePairs;
  if taken < counters.freePairs {
    let place = counters.freePairs - 1 - taken;
    index = pairTiles[place / TILE].spares[place % TILE].free;
  }
  if index < plan.pairCapacity {
    let a = colliders[partner].flags;
    let b = colliders[owner].flags;
    let flags = shrinkFlagsOf(partner, owner)
      | select(0u, MOVABLE_A, (a & ON_DYNAMIC_BODY) != 0)
      | select(0u, MOVABLE_B, (b & ON_DYNAMIC_BODY) != 0)
      | select(0u, SENSES, ((a | b) & SENSOR) != 0)
      | select(0u, REPORTED, ((a | b) & REPORTS) != 0);
    pairs[index] = Pair(partner, owner, colliders[partner].body, colliders[owner].body, flags, APART, NONE, plan.tick, vec4f(), vec4f());
    pairTiles[index / TILE].links[index % TILE] = link;
    bounds[owner].firstPair = index + 1;
    if (flags & REPORTED) != 0 { atomicOr(&reportedPairs[index / 32], 1u << (index % 32)); }
  }
  return tallyOf(link.partner);
}

// Whichever threads are refused, some are exactly when the batches of all are too many.
fn mayExcludeMore() -> bool {
  return atomicAdd(&counters.exclusionBatches, 1u) < MAX_EXCLUSION_BATCHES + plan.colliderCount;
}

// Adds the new pairs, and returns how many there are in all. If the owner's box has not moved, only subtrees in which something has need a search.
fn search(leaf: Node, kept: Kept) -> vec2u {
  let firstKept = bounds[leaf.child].firstPair;
  var bucket = 0u;
  if plan.hasSpaces != 0 { bucket = bucketOf(colliders[leaf.child].space); }
  var counts = kept.counts;
  var index = 0u;
  var exclusions = 0u;
  // Counted; see `findLeaf`.
  for (var visit = 0u; visit < NONE; visit++) {
    if (index == NONE) | (counts.x + counts.y > MAX_PARTNERS) { break; }
    let node = nodeAt(index);
    let isMet = boxesOverlap(node.box, leaf.box) & (node.maxRank > leaf.maxRank) & (((node.flags | leaf.flags) & BOX_MOVED) != 0)
      & mayMeetNode(node, bucket);
    let here = index;
    index = select(node.escape, node.child, isMet & !isLeaf(here));
    if isMet && isLeaf(here) && !hasPair(kept, firstKept, node.child) {
      let exclusion = exclusionOf(leaf.child, node.child);
      if exclusion == 0 {
        counts += addPair(node.child, leaf.child);
      } else {
        index = nodeAfter(here, exclusion);
        exclusions++;
        if exclusions % EXCLUSION_BATCH == 0 && !mayExcludeMore() { counts.x = MAX_PARTNERS + 1; }
      }
    }
  }
  return counts;
}

// A second call lists only the blocks that have been added since the first.
fn firstItem() -> u32 {
  return select(LEAF_BLOCK * nodeAt(blockRecord(PAIR_LIST, NONE)).escape, 0u, plan.listsAll != 0);
}

fn itemCount() -> u32 {
  return listedLeafCount(PAIR_LIST) - firstItem();
}

fn run(item: u32) {
  let index = listedLeafAt(PAIR_LIST, firstItem() + item);
  let leaf = nodeAt(index);
  if leaf.child >= plan.colliderCount { return; }
  let kept = dropStale(leaf);
  var counts = kept.counts;
  if plan.listsAll != 0 || nodeAt(blockRecord(SEARCH_LIST, index / (2 * LEAF_BLOCK))).escape == plan.stamp { counts = search(leaf, kept); }
  if counts.x + counts.y > MAX_PARTNERS {
    // No world has that many, so the step halts.
    atomicOr(&counters.takenPairs, 0x80000000u);
  } else {
    var places: vec2u;
    if counts.x != 0 { places.x = atomicAdd(&listedPairs.counts[0], counts.x); }
    if counts.y != 0 { places.y = atomicAdd(&listedPairs.counts[1], counts.y); }
    var next = bounds[leaf.child].firstPair;
    for (var visit = 0u; visit < MAX_LINKS; visit++) {
      if next == 0 { break; }
      let link = linkOf(next - 1);
      let place = select(places.x, plan.pairCapacity - 1 - places.y, link.partner >= HAS_EDGES);
      if place < plan.pairCapacity { listedPairs.items[place] = next - 1; }
      places += tallyOf(link.partner);
      next = link.next;
    }
  }
}
