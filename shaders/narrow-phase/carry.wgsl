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
  let isMatch = select(isFree & (gaps < vec2f(SPECULATIVE_DISTANCE)), isSame, any(isSame));
  return select(select(NONE, 1u, isMatch.y), 0u, isMatch.x);
}

fn impulseOf(matched: u32, former: vec2f) -> f32 {
  return select(select(0.0, former.y, matched == 1), former.x, matched == 0);
}

fn itemCount() -> u32 {
  return status.pairCount;
}

fn run(index: u32) {
  if pairs[index].color == APART { return; }
  let former = findFormerPair(pairs[index].colliderA, pairs[index].colliderB);
  if former == NONE || formerPairs[former].color == APART { return; }
  pairs[index].color = formerPairs[former].color;

  let place = formerPairs[former].place;
  let memo = memos[place];
  let features = unpackFeatures(contacts[index].features);
  let anchors = contacts[index].anchors;
  let match1 = matchPoint(features.x, anchors.xy, memo, NONE);
  let match2 = matchPoint(features.y, anchors.zw, memo, match1);
  if match1 == NONE && match2 == NONE { return; }
  let carried = impulses[place];
  let normalImpulses = vec2f(impulseOf(match1, carried.normal), impulseOf(match2, carried.normal));
  contacts[index].normalImpulses = normalImpulses * plan.warmStartScale;
  contacts[index].tangentImpulse = carried.tangent * plan.warmStartScale;
}
