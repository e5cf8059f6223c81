// The pyramid of summaries over the leaves, which are its level 0. The kernel declares `nodes` and `pyramid`.

#import "./levels.wgsl"

// The first and last leaf under each branch.
var<storage, read> branchRanges: array<vec2u>;

// Adds the entries of a level from `first` up to `end` to a summary.
fn withEntries(given: Summary, level: Level, first: u32, end: u32) -> Summary {
  var summary = given;
  if level.start == NONE {
    for (var i = first; i < end; i++) {
      let leaf = 2 * i + 1;
      summary = merge(summary, Summary(nodes[leaf].box, nodes[leaf].maxRank, nodes[leaf].flags & 0xffff, branchRanges[i]));
    }
  } else {
    for (var i = first; i < end; i++) { summary = merge(summary, pyramid[level.start + i]); }
  }
  return summary;
}

// Merges a run of a level's entries, the first and the last included, from a few entries at each level above.
fn summaryOf(lowest: Level, range: vec2u) -> Summary {
  var first = range.x;
  var end = range.y + 1;
  var level = lowest;
  var summary = NO_LEAVES;
  while end - first > PYRAMID_TOP {
    let inner = vec2u(first + PYRAMID_FAN - 1, end) / PYRAMID_FAN;
    summary = withEntries(withEntries(summary, level, first, inner.x * PYRAMID_FAN), level, inner.y * PYRAMID_FAN, end);
    first = inner.x;
    end = inner.y;
    level = levelAbove(level);
  }
  return withEntries(summary, level, first, end);
}
