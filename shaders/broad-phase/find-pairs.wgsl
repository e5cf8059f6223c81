// One thread per listed leaf: brings the pairs that its collider owns up to date, and lists them. Those are the pairs with colliders of higher
// rank, so the ground's thread never walks its grains. It writes only its own pairs, and claims slots and places in lists atomically.
// Which it gets is up to timing, and nothing depends on it. A replay finds what is done already, and goes on from there.

#import "../common/counters.wgsl"
#import "../common/each.wgsl"
#import "../common/list.wgsl"
#import "../model/filter.wgsl"
#import "./pair-list.wgsl"
#import "./tree/listed.wgsl"
#import "./tree/search.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read_write> bounds: array<Bounds>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> sparePairs: array<SparePair>;
var<storage, read_write> listedPairs: GrowingList;
// A bit for each slot whose pair is REPORTED.
var<storage, read_write> reportedPairs: array<atomic<u32>>;
var<storage, read_write> counters: Counters;

fn shrinkFlagsOf(a: u32, b: u32) -> u32 {
  return max(colliders[a].flags, colliders[b].flags) & (MAX_SHRINK << SHRINK_SHIFT);
}

// It also gives the pair the shrink that an edit may have changed.
fn isStale(index: u32, leaf: Node) -> bool {
  let partner = pairs[index].colliderA;
  var stale = !boxesOverlap(leaf.box, bounds[partner].box);
  if plan.hasEdits != 0 && (pairs[index].flags & UNSEEN) == 0 {
    stale |= colliders[partner].renewedAt == plan.tick || colliders[leaf.child].renewedAt == plan.tick;
    let flags = (pairs[index].flags & ((1 << SHRINK_SHIFT) - 1)) | shrinkFlagsOf(partner, leaf.child);
    if flags != pairs[index].flags { pairs[index].flags = flags; }
  }
  return stale;
}

// Returns how many pairs are left.
fn dropStale(leaf: Node) -> u32 {
  var count = 0u;
  var previous = 0u;
  var link = bounds[leaf.child].firstPair;
  while link != 0 {
    let next = pairs[link - 1].next;
    if isStale(link - 1, leaf) {
      if previous == 0 { bounds[leaf.child].firstPair = next; } else { pairs[previous - 1].next = next; }
      sparePairs[atomicAdd(&counters.lostPairs, 1u)].lost = link - 1;
      if (pairs[link - 1].flags & DORMANT) != 0 && pairs[link - 1].color < GHOST { atomicSub(&counters.dormantContacts, 1u); }
    } else {
      previous = link;
      count++;
    }
    link = next;
  }
  return count;
}

fn hasPair(first: u32, partner: u32) -> bool {
  var link = first;
  while link != 0 && pairs[link - 1].colliderA != partner { link = pairs[link - 1].next; }
  return link != 0;
}

// The checkpoint that follows halts the step if there was no room.
fn addPair(partner: u32, owner: u32) {
  let taken = atomicAdd(&counters.takenPairs, 1u) & 0x7fffffff;
  var index = counters.pairEnd + taken - counters.freePairs;
  if taken < counters.freePairs { index = sparePairs[counters.freePairs - 1 - taken].free; }
  if index < plan.pairCapacity {
    let a = colliders[partner].flags;
    let b = colliders[owner].flags;
    let flags = UNSEEN | shrinkFlagsOf(partner, owner)
      | select(0u, MOVABLE_A, (a & ON_DYNAMIC_BODY) != 0)
      | select(0u, MOVABLE_B, (b & ON_DYNAMIC_BODY) != 0)
      | select(0u, SENSES, ((a | b) & SENSOR) != 0)
      | select(0u, REPORTED, ((a | b) & REPORTS) != 0);
    pairs[index] = Pair(partner, owner, colliders[partner].body, colliders[owner].body, flags, APART, bounds[owner].firstPair, 0, vec4f(), 0, 0, 0.0, 0);
    bounds[owner].firstPair = index + 1;
    if (flags & REPORTED) != 0 { atomicOr(&reportedPairs[index / 32], 1u << (index % 32)); }
  }
}

// Whichever threads are refused, some are exactly when the batches of all are too many.
fn mayExcludeMore() -> bool {
  return atomicAdd(&counters.exclusionBatches, 1u) < MAX_EXCLUSION_BATCHES + plan.colliderCount;
}

// Adds the new pairs, and returns how many there are in all. If the owner's box has not moved, only subtrees in which something has need a search.
fn search(leaf: Node, keptCount: u32) -> u32 {
  let own = colliders[leaf.child];
  let kept = bounds[leaf.child].firstPair;
  let bucket = bucketOf(own.space);
  var count = keptCount;
  var index = 0u;
  var exclusions = 0u;
  while index != NONE && count <= MAX_PARTNERS {
    let node = nodeAt(index);
    let isMet = boxesOverlap(node.box, leaf.box) & (node.maxRank > own.rank) & (((node.flags | leaf.flags) & BOX_MOVED) != 0)
      & mayMeetNode(node, bucket);
    let here = index;
    index = select(node.escape, node.child, isMet & !isLeaf(here));
    if isMet && isLeaf(here) && !hasPair(kept, node.child) {
      let exclusion = exclusionOf(own, colliders[node.child]);
      if exclusion == 0 {
        addPair(node.child, leaf.child);
        count++;
      } else {
        index = nodeAfter(here, exclusion);
        exclusions++;
        if exclusions % EXCLUSION_BATCH == 0 && !mayExcludeMore() { count = MAX_PARTNERS + 1; }
      }
    }
  }
  return count;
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
  var count = dropStale(leaf);
  if plan.listsAll != 0 || nodeAt(blockRecord(SEARCH_LIST, index / (2 * LEAF_BLOCK))).escape != 0 { count = search(leaf, count); }
  if count > MAX_PARTNERS {
    // No world has that many, so the step halts.
    atomicOr(&counters.takenPairs, 0x80000000u);
  } else if count != 0 {
    var place = atomicAdd(&listedPairs.count, count);
    for (var link = bounds[leaf.child].firstPair; link != 0 && place < plan.pairCapacity; link = pairs[link - 1].next) {
      listedPairs.items[place] = link - 1;
      place++;
    }
  }
}
