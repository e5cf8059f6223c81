// One thread per block of leaves: adds it to lists, atomically. It is to be fitted if it has been sorted, or if one of its branches covers a
// leaf that IS_DUE. To list more does no harm. `argument` is FIRST_LISTING or one of the others.
// No twin: the CPU engine lists colliders by its bit sets.

#import "../../common/each.wgsl"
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

fn itemCount() -> u32 {
  return plan.leafCount / LEAF_BLOCK;
}

fn run(block: u32) {
  var former = 0u;
  for (var list = 0u; list < select(0u, LIST_COUNT, argument >= LATER_LISTING); list++) { former |= nodes[blockRecord(list, block)].escape << list; }
  var lists = former;
  if argument >= LATER_LISTING || LEAF_BLOCK * block < plan.formerLeafCount {
    let own = pyramid[levelOf(2).start + block];
    let isSorted = argument >= LATER_LISTING && LEAF_BLOCK * block >= plan.leafCount - plan.sortCount;
    if isSorted || (own.flags & IS_DUE) != 0 { lists |= (1 << FIT_LIST) | (1 << PAIR_LIST); }
    if (lists & (1 << FIT_LIST)) == 0 && (summaryOf(levelOf(2), own.span / LEAF_BLOCK).flags & IS_DUE) != 0 { lists |= 1 << FIT_LIST; }
    let wanted = (u32(argument != QUERY_LISTING) << PAIR_LIST) | select(0u, (1 << THAW_LIST) | (1 << SEARCH_LIST), argument == FULL_LISTING);
    lists |= listsOf(own, wanted & ~lists);
  }
  for (var list = 0u; list < LIST_COUNT; list++) {
    nodes[blockRecord(list, block)].escape = (lists >> list) & 1;
    if (((lists ^ former) >> list) & 1) != 0 {
      atomicStore(&nodes[blockRecord(list, atomicAdd(&nodes[blockRecord(list, NONE)].child, 1u))].child, block);
    }
  }
}
