// One thread per pair: takes over its colour and impulses from the last step's list.
// Writes only its own pair. The last step's list and constraints are only read.

#import "../broad-phase/pair-list.wgsl"
#import "../common/each-pair.wgsl"
#import "../solver/state.wgsl"
#import "./contact.wgsl"

var<storage, read> formerPairs: array<Pair>;
var<storage, read> impulses: array<Impulses>;
var<storage, read> coldData: array<ColdData>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read> contacts: array<Contact>;

// Which former point (0, 1 or NONE) a new one continues: the one with its feature id, else one close by.
fn matchPoint(feature: u32, anchor: vec2f, cold: ColdData, taken: u32) -> u32 {
  if feature == NO_FEATURE { return NONE; }
  let former = unpackFeatures(cold.features);
  let isFree = (former != vec2u(NO_FEATURE)) & (vec2u(0, 1) != vec2u(taken));
  let isSame = isFree & (former == vec2u(feature));
  let gaps = vec2f(distance(anchor, cold.anchors.xy), distance(anchor, cold.anchors.zw));
  let isMatch = select(isFree & (gaps < vec2f(SPECULATIVE_DISTANCE * plan.unit)), isSame, any(isSame));
  return select(select(NONE, 1u, isMatch.y), 0u, isMatch.x);
}

fn impulseOf(matched: u32, former: vec2f) -> f32 {
  return select(select(0.0, former.y, matched == 1), former.x, matched == 0);
}

fn setImpulses(index: u32, values: vec4f) {
  let bits = bitcast<vec4u>(values);
  pairs[index].impulses = array(bits.x, bits.y, bits.z, bits.w);
}

fn run(index: u32) {
  let flags = pairs[index].flags;
  let isDormant = (flags & DORMANT) != 0;
  if !isDormant && pairs[index].color >= GHOST { return; }
  setImpulses(index, vec4f());
  let isWedged = !isDormant && pairs[index].features != NONE;
  if isWedged { pairs[index].features = NONE; }
  let former = pairs[index].constraintIndex;
  if former == NONE { return; }
  let color = formerPairs[former].color;
  if isDormant || (color < GHOST && (flags & PINNED) == 0) { pairs[index].color = color; }
  if color >= GHOST || isWedged { return; }

  // A dormant contact has not moved, so its features alone will do to match it.
  var cold = ColdData();
  cold.anchors = vec4f(1e18);
  var carried: vec4f;
  if (formerPairs[former].flags & DORMANT) != 0 {
    carried = impulsesOf(formerPairs[former]);
    cold.features = formerPairs[former].features;
  } else {
    let constraintIndex = formerPairs[former].constraintIndex;
    carried = carriedOf(impulses[constraintIndex]);
    cold.anchors = coldData[constraintIndex].anchors;
    cold.features = coldData[constraintIndex].features;
  }
  if isDormant {
    pairs[index].features = cold.features;
    setImpulses(index, carried);
    return;
  }

  let features = unpackFeatures(contacts[index].features);
  let anchors = contacts[index].anchors;
  let match1 = matchPoint(features.x, anchors.xy, cold, NONE);
  let match2 = matchPoint(features.y, anchors.zw, cold, match1);
  if (flags & REPORTED) != 0 {
    pairs[index].flags = flags | select(0u, KEPT, match1 != NONE) | select(0u, KEPT << 1, match2 != NONE);
    let isKept = (vec2u(match1) == vec2u(0, 1)) | (vec2u(match2) == vec2u(0, 1));
    pairs[index].features = cold.features | select(0u, NO_FEATURE, isKept.x) | select(0u, NO_FEATURE << 16, isKept.y);
  }
  if match1 == NONE && match2 == NONE { return; }
  setImpulses(index, vec4f(impulseOf(match1, carried.xy), impulseOf(match2, carried.xy), carried.zw) * plan.warmStartScale);
}
