// One thread per contact: takes over its colour and impulses from the last step, and marks the colour on its bodies.
// One without a colour, or whose colour a joint has taken, joins the waiting list, whose order does not matter.
// Writes only its own pair and contact. Masks are set and list entries claimed atomically.

#import "../coloring/masks.wgsl"
#import "../common/counters.wgsl"
#import "../common/shrink.wgsl"
#import "../sleep/rest.wgsl"
#import "../solver/state.wgsl"
#import "./each-found.wgsl"
#import { beginRest }

var<storage, read> impulses: array<Impulses>;
var<storage, read> coldData: array<ColdData>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> contacts: Contacts;
var<storage, read_write> colorMasks: array<atomic<u32>>;
var<storage, read_write> waiting: array<u32>;
var<storage, read_write> counters: Counters;

// What a contact ended the last step with.
struct Former {
  color: u32,
  features: u32,
  anchors: vec4f,
  impulses: vec4f,
}

// A dormant contact has not moved, so its features alone will do to match it.
fn formerOf(pair: Pair) -> Former {
  var former = Former(pair.former >> SHRINK_SHIFT, NONE, vec4f(1e18), vec4f());
  if former.color < GHOST {
    if (pair.former & DORMANT) != 0 {
      former.features = pair.constraintIndex;
      former.impulses = pair.impulses;
    } else {
      former.features = coldData[pair.constraintIndex].features;
      former.anchors = coldData[pair.constraintIndex].anchors;
      former.impulses = vectorOf(impulses[pair.constraintIndex]);
    }
  }
  return former;
}

// Which former point (0, 1 or NONE) a new one continues: the one with its feature id, else one close by.
fn matchPoint(feature: u32, anchor: vec2f, former: Former, taken: u32, unit: f32) -> u32 {
  let features = unpackFeatures(former.features);
  let isFree = (features != vec2u(NO_FEATURE)) & (vec2u(0, 1) != vec2u(taken)) & vec2(feature != NO_FEATURE);
  let isSame = isFree & (features == vec2u(feature));
  let gaps = vec2f(distance(anchor, former.anchors.xy), distance(anchor, former.anchors.zw));
  let isMatch = select(isFree & (gaps < vec2f(SPECULATIVE_DISTANCE * unit)), isSame, any(isSame));
  return select(select(NONE, 1u, isMatch.y), 0u, isMatch.x);
}

fn impulseOf(matched: u32, former: vec2f) -> f32 {
  return select(select(0.0, former.y, matched == 1), former.x, matched == 0);
}

// Returns the colour that a contact has after all.
fn hold(index: u32, pair: Pair, color: u32) -> u32 {
  let bodies = movableBodies(pair);
  var taken = 1u << OVERFLOW;
  if plan.jointCount != 0 { taken |= (atomicLoad(&colorMasks[bodies.x]) | atomicLoad(&colorMasks[bodies.y])) >> JOINT_MASK_SHIFT; }
  let waits = (taken & (1u << color)) != 0;
  if waits {
    // A resting body's dormant contacts hold colours that its mask does not show.
    if (pair.flags & RESTED) == 0 { waiting[atomicAdd(&counters.waiting, 1u)] = index; }
  } else {
    atomicOr(&colorMasks[bodies.x], maskBit(pair, color));
    atomicOr(&colorMasks[bodies.y], maskBit(pair, color));
  }
  return select(color, OVERFLOW, waits);
}

fn run(item: u32) {
  let place = contactIndexOf(item, contacts.plainCount);
  let index = contacts.items[place].pair;
  let pair = pairs[index];
  var former = formerOf(pair);
  var carried = former.impulses;
  let isDormant = (pair.flags & DORMANT) != 0;
  if former.color < GHOST && ((pair.flags ^ pair.former) & DORMANT) != 0 { atomicAdd(&counters.dormantContacts, select(NONE, 1u, isDormant)); }
  if (pair.flags & (RESTED | DORMANT)) == RESTED && ((pair.former & RESTED) == 0 || former.color >= GHOST) {
    var rest: Rest;
    beginRest(&rest, carriedOf(carried), true);
    storeRest(index, rest);
  }
  if isDormant {
    pairs[index].constraintIndex = former.features;
  } else if hasManifold(pair) {
    if (pair.flags & WEDGED) != 0 { former.features = NONE; }
    let features = unpackFeatures(contacts.items[place].features);
    let match1 = matchPoint(features.x, contacts.items[place].anchor1, former, NONE, unitOf(pair.flags));
    let match2 = matchPoint(features.y, contacts.items[place].anchor2, former, match1, unitOf(pair.flags));
    let others = select(carried.zw, vec2f(), match1 == NONE && match2 == NONE);
    carried = vec4f(impulseOf(match1, carried.xy), impulseOf(match2, carried.xy), others) * plan.warmStartScale;
    var flags = pair.flags | select(0u, BEARS_LOAD, carried.x + carried.y > 0.0);
    if (flags & REPORTED) != 0 {
      flags |= select(0u, KEPT, match1 != NONE) | select(0u, KEPT << 1, match2 != NONE);
      let isKept = (vec2u(match1) == vec2u(0, 1)) | (vec2u(match2) == vec2u(0, 1));
      contacts.items[place].removed = former.features | select(0u, NO_FEATURE, isKept.x) | select(0u, NO_FEATURE << 16, isKept.y);
    }
    pairs[index].flags = flags;
    if pair.color < GHOST && (flags & PINNED) == 0 { pairs[index].color = hold(index, pair, min(former.color, OVERFLOW)); }
  }
  pairs[index].impulses = carried;
}
