// One thread per branch: merges its run of leaves from a few pyramid entries at each level.
// Writes only its own node and reads no other branch, so unlike a bottom-up refit it needs no ordering.

#import "../../common/each.wgsl"
#import "./pyramid.wgsl"

var<storage, read> branchRanges: array<vec2u>;
var<storage, read> pyramid: array<Summary>;
var<storage, read_write> nodes: array<Node>;

fn itemCount() -> u32 {
  return firstLeaf();
}

// False if two entries of the pyramid cover these leaves, and show that none has changed.
fn mayHaveChanged(range: vec2u) -> bool {
  var level = leafLevel();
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

fn run(branch: u32) {
  let range = branchRanges[branch];
  let former = nodes[branch].flags;
  if plan.hasEdits != 0 || (former & CHANGED) != 0 || mayHaveChanged(range) {
    var first = range.x;
    var end = range.y + 1;
    var level = leafLevel();
    var summary = NO_LEAVES;
    while end - first > PYRAMID_TOP {
      let inner = vec2u(first + PYRAMID_FAN - 1, end) / PYRAMID_FAN;
      summary = withEntries(withEntries(summary, level, first, inner.x * PYRAMID_FAN), level, inner.y * PYRAMID_FAN, end);
      first = inner.x;
      end = inner.y;
      level = levelAbove(level);
    }
    summary = withEntries(summary, level, first, end);
    nodes[branch].box = summary.box;
    nodes[branch].maxRank = summary.maxRank;
    nodes[branch].flags = withFlags(former, summary.flags);
  }
}
