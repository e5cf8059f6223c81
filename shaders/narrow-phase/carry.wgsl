// One thread per pair: finds it in the last step's list, and takes over its colour and impulses.
// Writes only its own pair and contact. The last step's list and constraints are only read.

#import "../broad-phase/pair-list.wgsl"
#import "../common/each.wgsl"
#import "../model/fields.wgsl"
#import "../solver/state.wgsl"
#import "./contact.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> formerPairs: array<Pair>;
var<storage, read> formerPairRanges: array<PairRange>;
var<storage, read> impulses: array<Impulses>;
var<storage, read> memos: array<Memo>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> contacts: array<Contact>;

fn findFormerPair(colliderA: u32, colliderB: u32) -> u32 {
  if colliders[colliderA].renewedAt == plan.tick || colliders[colliderB].renewedAt == plan.tick { return NONE; }
  let range = formerPairRanges[colliderB];
  for (var i = range.start; i < range.start + range.count; i++) {
    if formerPairs[i].colliderA == colliderA { return i; }
  }
  return NONE;
}

// Which former point (0, 1 or NONE) a new one continues: the one with its feature id, else one close by.
fn matchPoint(feature: u32, anchor: vec2f, memo: Memo, taken: u32) -> u32 {
  if feature == NO_FEATURE { return NONE; }
  let former = unpackFeatures(memo.features);
  let isFree = (former != vec2u(NO_FEATURE)) & (vec2u(0, 1) != vec2u(taken));
  let isSame = isFree & (former == vec2u(feature));
  let gaps = vec2f(distance(anchor, memo.anchors.xy), distance(anchor, memo.anchors.zw));
  let isMatch = select(isFree & (gaps < vec2f(SPECULATIVE_DISTANCE * plan.unit)), isSame, any(isSame));
  return select(select(NONE, 1u, isMatch.y), 0u, isMatch.x);
}

fn impulseOf(matched: u32, former: vec2f) -> f32 {
  return select(select(0.0, former.y, matched == 1), former.x, matched == 0);
}

fn itemCount() -> u32 {
  return status.pairCount;
}

fn run(index: u32) {
  let flags = pairs[index].flags;
  let isDormant = (flags & DORMANT) != 0;
  if !isDormant && pairs[index].color >= GHOST { return; }
  var former = pairs[index].place;
  if former == NONE { former = findFormerPair(pairs[index].colliderA, pairs[index].colliderB); }
  if former == NONE { return; }
  let color = formerPairs[former].color;
  if isDormant || (color < GHOST && (flags & PINNED) == 0) { pairs[index].color = color; }
  if color >= GHOST || (!isDormant && pairs[index].features != NONE) { return; }

  // A dormant contact has not moved, so its features alone will do to match it.
  var memo = Memo(vec4f(1e18), vec2f(), 0);
  var carried: vec3f;
  if (formerPairs[former].flags & DORMANT) != 0 {
    let kept = formerPairs[former].impulses;
    carried = vec3f(kept[0], kept[1], kept[2]);
    memo.features = formerPairs[former].features;
  } else {
    let place = formerPairs[former].place;
    carried = vec3f(impulses[place].normal, impulses[place].tangent);
    memo = memos[place];
  }
  if isDormant {
    pairs[index].features = memo.features;
    pairs[index].impulses = array(carried.x, carried.y, carried.z);
    return;
  }

  let features = unpackFeatures(contacts[index].features);
  let anchors = contacts[index].anchors;
  let match1 = matchPoint(features.x, anchors.xy, memo, NONE);
  let match2 = matchPoint(features.y, anchors.zw, memo, match1);
  if match1 == NONE && match2 == NONE { return; }
  contacts[index].normalImpulses = vec2f(impulseOf(match1, carried.xy), impulseOf(match2, carried.xy)) * plan.warmStartScale;
  contacts[index].tangentImpulse = carried.z * plan.warmStartScale;
}
