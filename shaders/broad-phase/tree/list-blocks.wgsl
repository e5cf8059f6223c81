// One thread per block of leaves: lists it, atomically, if it has been sorted, if one of its branches covers a leaf that IS_DUE, or if
// it may have a pair with such a leaf or be thawed by one. To list more does no harm. `argument` is FIRST_LISTING or one of the others.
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

// Walks down the pyramid.
fn isNearDue(block: Summary) -> bool {
  // No collider of the block is larger. A size code is the top of an f32.
  let code = (block.maxRank >> RANK_SLOT_BITS) + select(1u, 1 + SPACED_RANK_DROP, plan.hasSpaces != 0);
  let size = bitcast<f32>((code + 4 * 127 - UNIT_SIZE_CODE) << 21);
  var height = plan.pyramidHeight;
  var level = levelOf(height);
  var index = 0u;
  while height != NONE && index < level.size {
    let entry = withEntries(NO_LEAVES, level, index, index + 1);
    let reach = size * select(select(0.0, NEAR_SIZES, (entry.flags & THAWS_NEAR) != 0), FAR_SIZES, (entry.flags & THAWS_FAR) != 0);
    let former = height;
    if (entry.flags & IS_DUE) != 0 && boxesOverlap(entry.box, grown(block.box, reach)) {
      height--;
      index *= PYRAMID_FAN;
    } else {
      for (index++; index % PYRAMID_FAN == 0 && height < plan.pyramidHeight; index /= PYRAMID_FAN) { height++; }
    }
    if height != former && height != NONE { level = levelOf(height); }
  }
  return height == NONE;
}

fn itemCount() -> u32 {
  return plan.leafCount / LEAF_BLOCK;
}

fn run(block: u32) {
  let isLater = argument == LATER_LISTING;
  if !isLater || nodes[blockRecord(block)].escape == 0 {
    var isListed = isLater && LEAF_BLOCK * block >= plan.leafCount - plan.sortCount;
    if !isListed && LEAF_BLOCK * block < plan.formerLeafCount {
      let own = pyramid[levelOf(2).start + block];
      isListed = ((own.flags | summaryOf(levelOf(2), own.span / LEAF_BLOCK).flags) & IS_DUE) != 0 || isNearDue(own);
    }
    nodes[blockRecord(block)].escape = u32(isListed);
    if isListed { atomicStore(&nodes[blockRecord(atomicAdd(&nodes[blockRecord(NONE)].child, 1u))].child, block); }
  }
}
