// One thread per branch of the listed blocks: merges its run of leaves from a few pyramid entries at each level.
// Writes only its own node and reads no other branch, so unlike a bottom-up refit it needs no ordering.

#import "../../common/each.wgsl"
#import "./fitting.wgsl"
#import "./pyramid.wgsl"

var<storage, read> pyramid: array<Summary>;

fn itemCount() -> u32 {
  return listedLeafCount(FIT_LIST);
}

// False if two entries of the pyramid cover these leaves, and show that none has changed.
fn mayHaveChanged(range: vec2u) -> bool {
  var level = levelOf(0);
  var entries = range;
  var flags = u32(CHANGED);
  while level.size > PYRAMID_TOP {
    level = levelAbove(level);
    entries /= PYRAMID_FAN;
    if entries.y - entries.x <= 1 {
      flags = pyramid[level.start + entries.x].flags | pyramid[level.start + entries.y].flags;
      break;
    }
  }
  return (flags & CHANGED) != 0;
}

fn run(item: u32) {
  let branch = listedLeafAt(FIT_LIST, item) - 1;
  let range = branchRanges[branch / 2];
  let former = nodes[branch].flags;
  if plan.hasEdits != 0 || (former & CHANGED) != 0 || mayHaveChanged(range) {
    let summary = summaryOf(levelOf(0), range);
    nodes[branch].box = summary.box;
    nodes[branch].maxRank = summary.maxRank;
    nodes[branch].flags = withFlags(former, summary.flags);
  }
}
