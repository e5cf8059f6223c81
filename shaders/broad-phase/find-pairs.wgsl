// One thread per leaf: lists the colliders of higher rank that its own overlaps, so the ground's
// thread never walks its grains. It claims a run of the pair list atomically, and writes only that
// run and its own range. Which run it gets is up to timing, and nothing depends on it.

#import "../common/counters.wgsl"
#import "../common/each-collider.wgsl"
#import "../model/filter.wgsl"
#import "./pair-list.wgsl"
#import "./tree/search.wgsl"

// Partners remembered while counting. A collider with more searches a second time.
const REMEMBERED = 12u;

var<storage, read> colliders: array<Collider>;
var<storage, read> bounds: array<Bounds>;
var<storage, read> formerPairs: array<Pair>;
var<storage, read> formerPairRanges: array<PairRange>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> pairRanges: array<PairRange>;
var<storage, read_write> counters: Counters;

var<private> partners: array<vec2u, REMEMBERED>;

fn findFormerPair(partner: u32, owner: u32, own: Collider) -> u32 {
  var found = NONE;
  if colliders[partner].renewedAt != plan.tick && own.renewedAt != plan.tick {
    let range = formerPairRanges[owner];
    for (var i = range.start; i < range.start + range.count && found == NONE; i++) {
      if formerPairs[i].colliderA == partner { found = i; }
    }
  }
  return found;
}

// A partner is a collider, and the index of its pair in the last step's list if that is known, or NONE.
fn writePair(index: u32, partner: vec2u, owner: u32, own: Collider) {
  var former = partner.y;
  if former == NONE { former = findFormerPair(partner.x, owner, own); }
  var history = 0u;
  var color = u32(APART);
  if former != NONE {
    color = formerPairs[former].color;
    history = (formerPairs[former].flags & ~HAD_CONTACT) | select(HAD_CONTACT, 0u, color == APART);
  }
  let partnerFlags = colliders[partner.x].flags;
  let pair = &pairs[index];
  (*pair).colliderA = partner.x;
  (*pair).colliderB = owner;
  (*pair).bodyA = colliders[partner.x].body;
  (*pair).bodyB = own.body;
  (*pair).flags = select(0u, MOVABLE_A, (partnerFlags & ON_DYNAMIC_BODY) != 0)
    | select(0u, MOVABLE_B, (own.flags & ON_DYNAMIC_BODY) != 0)
    | select(0u, SENSES, ((own.flags | partnerFlags) & SENSOR) != 0)
    | select(0u, REPORTED, ((own.flags | partnerFlags) & REPORTS) != 0)
    | select(0u, WAS_TOUCHING, (history & TOUCHING) != 0 && plan.restartsTouches == 0)
    | (max(own.flags, partnerFlags) & (MAX_SHRINK << SHRINK_SHIFT))
    | (history & (PASSING | DROPPING | HAD_CONTACT | SWITCHED_OFF | MET | DORMANT));
  (*pair).constraintIndex = former;
  // One that was dormant is taken to stay so.
  (*pair).color = select(color, APART, (history & DORMANT) == 0);
  if (history & (DORMANT | HAD_CONTACT)) == (DORMANT | HAD_CONTACT) {
    (*pair).contact = formerPairs[former].contact;
    (*pair).impulses = formerPairs[former].impulses;
  }
}

// Writes a pair to the run at `start`, or remembers the partner if there is no run yet.
fn note(start: u32, count: u32, partner: vec2u, owner: u32, own: Collider) {
  if start != NONE {
    writePair(start + count, partner, owner, own);
  } else if count < REMEMBERED {
    partners[count] = partner;
  }
}

// Whichever threads are refused, some are exactly when the batches of all are too many.
fn mayExcludeMore() -> bool {
  return atomicAdd(&counters.exclusionBatches, 1u) < MAX_EXCLUSION_BATCHES + plan.colliderCount;
}

// Notes each partner, and returns their number. If the owner's box has not moved, its pairs with
// other unmoved boxes still stand, and only subtrees in which something moved need a search.
fn search(leaf: Node, own: Collider, start: u32) -> u32 {
  let owner = leaf.child;
  var count = 0u;
  if (leaf.flags & BOX_MOVED) == 0 {
    let former = formerPairRanges[owner];
    for (var i = former.start; i < former.start + former.count; i++) {
      let partner = formerPairs[i].colliderA;
      if bounds[partner].movedAt != plan.tick {
        note(start, count, vec2u(partner, i), owner, own);
        count++;
      }
    }
  }
  var index = 0u;
  let bucket = bucketOf(own.space);
  var exclusions = 0u;
  while index != NONE && count <= MAX_PARTNERS {
    let node = nodeAt(index);
    let isMet = boxesOverlap(node.box, leaf.box) & (node.maxRank > own.rank) & (((node.flags | leaf.flags) & BOX_MOVED) != 0)
      & mayMeetNode(node, bucket);
    let isLeaf = index >= firstLeaf();
    let here = index;
    index = select(node.escape, node.child, isMet & !isLeaf);
    if isMet && isLeaf {
      let exclusion = exclusionOf(own, colliders[node.child]);
      if exclusion == 0 {
        note(start, count, vec2u(node.child, NONE), owner, own);
        count++;
      } else {
        index = nodeAfter(here, exclusion);
        exclusions++;
        if start == NONE && exclusions % EXCLUSION_BATCH == 0 && !mayExcludeMore() { count = MAX_PARTNERS + 1; }
      }
    }
  }
  return count;
}

fn run(index: u32) {
  let leaf = nodeAt(firstLeaf() + index);
  let owner = leaf.child;
  let own = colliders[owner];
  var range = PairRange(0, 0);
  if own.vertexCount != 0 { range.count = search(leaf, own, NONE); }
  // No list is that long, so the step halts.
  if range.count > MAX_PARTNERS {
    atomicOr(&counters.pairs, 0x80000000u);
    return;
  }
  if range.count != 0 { range.start = atomicAdd(&counters.pairs, range.count); }
  pairRanges[owner] = range;
  // The checkpoint that follows halts the step if the list is full.
  if range.start + range.count > plan.pairCapacity { return; }

  if range.count > REMEMBERED {
    search(leaf, own, range.start);
  } else {
    for (var i = 0u; i < range.count; i++) { writePair(range.start + i, partners[i], owner, own); }
  }
}
