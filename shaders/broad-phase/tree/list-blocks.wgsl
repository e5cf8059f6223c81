// One thread per block of a listed group, or with OF_GROUPS per group: adds it to lists, atomically. It is to be fitted if it has been sorted, or if one
// of its branches covers a leaf that IS_DUE. To list more does no harm. `argument` is FIRST_LISTING or one of the others.
// No twin: the CPU engine lists colliders by its bit sets.

#import "../../common/each.wgsl"
#import "../edited.wgsl"
#import "./pyramid.wgsl"

// A `Node`.
struct ListingNode {
  box: vec4f,
  maxRank: u32,
  flags: u32,
  child: atomic<u32>,
  escape: u32,
}

var<storage, read> pyramid: array<Summary>;
var<storage, read_write> nodes: array<ListingNode>;

// Walks down the pyramid. Returns a bit for each of the `wanted` lists that the block belongs in. FIT_LIST is not among them.
fn listsOf(block: Summary, wanted: u32) -> u32 {
  // No collider of the block is larger. A size code is the top of an f32.
  let code = (block.maxRank >> RANK_SLOT_BITS) + select(1u, 1 + SPACED_RANK_DROP, plan.hasSpaces != 0);
  let size = bitcast<f32>((code + 4 * 127 - UNIT_SIZE_CODE) << 21);
  var height = plan.pyramidHeight;
  var level = levelOf(height);
  var index = 0u;
  var found = 0u;
  while found != wanted && index < level.size {
    var flags: u32;
    if height == 0 { flags = nodes[2 * index + 1].flags; } else { flags = pyramid[level.start + index].flags; }
    let listed = (u32((flags & IS_DUE) != 0) << PAIR_LIST) | (u32((flags & THAWS_DEEP) != 0) << THAW_LIST) | (u32((flags & BOX_MOVED) != 0) << SEARCH_LIST);
    var met = listed & wanted & ~found;
    if met != 0 {
      var box: vec4f;
      if height == 0 { box = nodes[2 * index + 1].box; } else { box = pyramid[level.start + index].box; }
      if !boxesOverlap(box, block.box) { met &= u32(boxesOverlap(box, thawingBox(block.box, size, flags))) << THAW_LIST; }
    }
    let former = height;
    if met != 0 && height > 0 {
      height--;
      index *= PYRAMID_FAN;
    } else {
      found |= met;
      for (index++; index % PYRAMID_FAN == 0 && height < plan.pyramidHeight; index /= PYRAMID_FAN) { height++; }
    }
    if height != former { level = levelOf(height); }
  }
  return found;
}

// The lists that a block or a group belongs in, of which it is known to be in `former`.
fn listsFor(height: u32, index: u32, former: u32) -> u32 {
  let listing = argument % OF_GROUPS;
  let size = select(u32(LEAF_BLOCK), u32(LEAF_GROUP), height > 2);
  var lists = former;
  if size * index < select(min(plan.formerLeafCount, plan.leafCount), plan.leafCount, listing >= LATER_LISTING) {
    let own = pyramid[levelOf(min(height, plan.pyramidHeight)).start + index];
    let isSorted = listing >= LATER_LISTING && plan.sortCount != 0 && size * (index + 1) > plan.leafCount - plan.sortCount;
    if isSorted || height > plan.pyramidHeight || (own.flags & IS_DUE) != 0 { lists |= (1 << FIT_LIST) | (1 << PAIR_LIST); }
    if (lists & (1 << FIT_LIST)) == 0 && (summaryOf(levelOf(2), own.span / LEAF_BLOCK).flags & IS_DUE) != 0 { lists |= 1 << FIT_LIST; }
    let wanted = (u32(listing != QUERY_LISTING) << PAIR_LIST) | select(0u, (1 << THAW_LIST) | (1 << SEARCH_LIST), listing == FULL_LISTING);
    if height == 2 || lists == 0 { lists |= listsOf(own, wanted & ~lists); }
  }
  return lists;
}

fn itemCount() -> u32 {
  return select(LEAF_BLOCK * atomicLoad(&nodes[blockRecord(GROUP_LIST, NONE)].child), levelOf(4).size, argument >= OF_GROUPS);
}

fn run(item: u32) {
  let isGroup = argument >= OF_GROUPS;
  var index = item;
  if !isGroup { index = LEAF_BLOCK * atomicLoad(&nodes[blockRecord(GROUP_LIST, item / LEAF_BLOCK)].child) + item % LEAF_BLOCK; }
  if argument == OF_GROUPS + FIRST_LISTING && item == 0 { atomicStore(&editedColliders.count, 0u); }
  if index >= plan.leafCount / LEAF_BLOCK { return; }
  let span = select(vec2u(0, GROUP_LIST), vec2u(GROUP_LIST, LIST_COUNT), isGroup);
  var former = 0u;
  for (var list = span.x; list < span.y; list++) { former |= u32(nodes[blockRecord(list, index)].escape == plan.stamp) << list; }
  var lists = listsFor(select(2u, 4u, isGroup), index, former);
  if isGroup { lists = min(lists, 1) << GROUP_LIST; }
  for (var added = lists & ~former; added != 0; added &= added - 1) {
    let list = firstTrailingBit(added);
    nodes[blockRecord(list, index)].escape = plan.stamp;
    atomicStore(&nodes[blockRecord(list, atomicAdd(&nodes[blockRecord(list, NONE)].child, 1u))].child, index);
  }
}
