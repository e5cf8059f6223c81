// How a contact's points continue those of the last step. The kernel declares `pairs`.

#import "../common/shrink.wgsl"
#import "./contact-list.wgsl"

// Which former point (0, 1 or NONE) a new one continues: the one with its feature id, else one close by.
fn matchPoint(feature: u32, anchor: vec2f, former: vec2u, formerAnchors: vec4f, taken: u32, unit: f32) -> u32 {
  let isFree = (former != vec2u(NO_FEATURE)) & (vec2u(0, 1) != vec2u(taken)) & vec2(feature != NO_FEATURE);
  let isSame = isFree & (former == vec2u(feature));
  let gaps = vec2f(distance(anchor, formerAnchors.xy), distance(anchor, formerAnchors.zw));
  let isMatch = select(isFree & (gaps < vec2f(SPECULATIVE_DISTANCE * unit)), isSame, any(isSame));
  return select(select(NONE, 1u, isMatch.y), 0u, isMatch.x);
}

// The flags KEPT and IS_SWAPPED of a pair's new contact; and HAS_CHANGED unless its features are as they were.
fn matchPoints(index: u32, contact: Contact) -> u32 {
  let features = unpackFeatures(contact.extras.features);
  let former = unpackFeatures(select(NONE, pairs[index].features, pairs[index].color < GHOST));
  var flags = select(u32(KEPT_BOTH), u32(KEPT), features.y == NO_FEATURE);
  if any(features != former) {
    let unit = unitOf(pairs[index].flags);
    let first = matchPoint(features.x, contact.anchors.xy, former, pairs[index].anchors, NONE, unit);
    let second = matchPoint(features.y, contact.anchors.zw, former, pairs[index].anchors, first, unit);
    flags = HAS_CHANGED | select(0u, KEPT, first != NONE) | select(0u, KEPT << 1, second != NONE) | select(0u, IS_SWAPPED, first == 1 || second == 0);
  }
  return flags;
}

fn keptPointsOf(flags: u32) -> vec2<bool> {
  return (vec2u(flags) & vec2u(KEPT, KEPT << 1)) != vec2u();
}

// The impulses that a contact starts the step from.
fn carriedBy(entry: Entry) -> vec4f {
  let former = pairs[entry.pair].impulses;
  let isKept = keptPointsOf(entry.flags);
  let matched = select(former, former.yxzw, (entry.flags & IS_SWAPPED) != 0);
  return select(vec4f(), matched, vec4(isKept, vec2(any(isKept)))) * plan.warmStartScale;
}
