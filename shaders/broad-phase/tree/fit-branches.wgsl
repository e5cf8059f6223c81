// One thread per branch of the listed blocks: merges its run of leaves from a few pyramid entries at each level.
// Writes only its own node and reads no other branch, so unlike a bottom-up refit it needs no ordering. If `argument` is
// KINEMATIC_PATHS, only leaves that have the flag MOVES have changed.

#import "../../common/each.wgsl"
#import "./fitting.wgsl"
#import "./pyramid.wgsl"

var<storage, read> pyramid: array<Summary>;

fn itemCount() -> u32 {
  return listedLeafCount(FIT_LIST);
}

// False if two entries of the pyramid cover these leaves, and show that none has changed.
fn mayHaveChanged(range: vec2u, changes: u32) -> bool {
  var level = levelOf(0);
  var entries = range;
  var flags = changes;
  while level.size > PYRAMID_TOP {
    level = levelAbove(level);
    entries /= PYRAMID_FAN;
    if entries.y - entries.x <= 1 {
      flags = pyramid[level.start + entries.x].flags | pyramid[level.start + entries.y].flags;
      break;
    }
  }
  return (flags & changes) != 0;
}

fn run(item: u32) {
  let branch = listedLeafAt(FIT_LIST, item) - 1;
  let range = branchRanges[branch / 2];
  let former = nodes[branch].flags;
  let changes = select(u32(CHANGED), u32(MOVES), argument == KINEMATIC_PATHS);
  if (plan.hasEdits != 0 && changes == CHANGED) || (former & changes) != 0 || mayHaveChanged(range, changes) {
    let summary = summaryOf(levelOf(0), range);
    nodes[branch].box = summary.box;
    nodes[branch].maxRank = summary.maxRank;
    nodes[branch].flags = withFlags(former, summary.flags);
  }
}
