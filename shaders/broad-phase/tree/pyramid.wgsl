// The pyramid of summaries over the leaves, which are its level 0. The kernel declares `nodes` and `pyramid`.

#import "./node.wgsl"

// Level 1 starts the buffer, and each further level follows the last.
struct Level {
  start: u32,
  size: u32,
}

fn leafLevel() -> Level {
  return Level(NONE, plan.colliderCount);
}

fn levelAbove(level: Level) -> Level {
  return Level(select(level.start + level.size, 0u, level.start == NONE), (level.size + PYRAMID_FAN - 1) / PYRAMID_FAN);
}

fn levelOf(height: u32) -> Level {
  var level = leafLevel();
  for (var i = 0u; i < height; i++) { level = levelAbove(level); }
  return level;
}

// Adds the entries of a level from `first` up to `end` to a summary.
fn withEntries(given: Summary, level: Level, first: u32, end: u32) -> Summary {
  var summary = given;
  if level.start == NONE {
    for (var leaf = firstLeaf() + first; leaf < firstLeaf() + end; leaf++) {
      summary = merge(summary, Summary(nodes[leaf].box, nodes[leaf].maxRank, nodes[leaf].flags & 0xffff));
    }
  } else {
    for (var i = first; i < end; i++) { summary = merge(summary, pyramid[level.start + i]); }
  }
  return summary;
}
