// One thread per branch: merges its run of leaves from a few pyramid entries at each level.
// Writes only its own node and reads no other, so unlike a bottom-up refit it needs no ordering.

#import "../../common/each.wgsl"
#import "./node.wgsl"

var<storage, read> branchRanges: array<vec2u>;
var<storage, read> pyramid: array<Summary>;
var<storage, read_write> nodes: array<Node>;

fn itemCount() -> u32 {
  return firstLeaf();
}

fn run(branch: u32) {
  var first = branchRanges[branch].x;
  var end = branchRanges[branch].y + 1;
  var level = Level(0, plan.colliderCount);
  var summary = NO_LEAVES;
  while end - first > PYRAMID_TOP {
    for (; first % PYRAMID_FAN != 0; first++) {
      summary = merge(summary, pyramid[level.start + first]);
    }
    for (; end % PYRAMID_FAN != 0; end--) {
      summary = merge(summary, pyramid[level.start + end - 1]);
    }
    first /= PYRAMID_FAN;
    end /= PYRAMID_FAN;
    level = levelAbove(level);
  }
  for (; first < end; first++) {
    summary = merge(summary, pyramid[level.start + first]);
  }
  nodes[branch].box = summary.box;
  nodes[branch].maxRank = summary.maxRank;
  nodes[branch].flags = withFlags(nodes[branch].flags, summary.flags);
}
