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

// Walks down the pyramid. Returns a bit for each of the `wanted` lists that the block belongs in, of PAIR_LIST and THAW_LIST.
fn listsOf(block: Summary, wanted: u32) -> u32 {
  // No collider of the block is larger. A size code is the top of an f32.
  let code = (block.maxRank >> RANK_SLOT_BITS) + select(1u, 1 + SPACED_RANK_DROP, plan.hasSpaces != 0);
  let size = bitcast<f32>((code + 4 * 127 - UNIT_SIZE_CODE) << 21);
  var height = plan.pyramidHeight;
  var level = levelOf(height);
  var index = 0u;
  var found = 0u;
  while found != wanted && index < level.size {
    let entry = withEntries(NO_LEAVES, level, index, index + 1);
    let isPaired = ((entry.flags & IS_DUE) != 0) & boxesOverlap(entry.box, block.box);
    let isThawed = ((entry.flags & THAWS_DEEP) != 0) & boxesOverlap(entry.box, thawingBox(block.box, size, entry.flags));
    let met = ((u32(isPaired) << PAIR_LIST) | (u32(isThawed) << THAW_LIST)) & wanted & ~found;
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
    lists |= listsOf(own, ((u32(argument != QUERY_LISTING) << PAIR_LIST) | (u32(argument == HALO_LISTING) << THAW_LIST)) & ~lists);
  }
  for (var list = 0u; list < LIST_COUNT; list++) {
    nodes[blockRecord(list, block)].escape = (lists >> list) & 1;
    if (((lists ^ former) >> list) & 1) != 0 {
      atomicStore(&nodes[blockRecord(list, atomicAdd(&nodes[blockRecord(list, NONE)].child, 1u))].child, block);
    }
  }
}
