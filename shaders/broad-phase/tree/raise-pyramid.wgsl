// One thread per entry of the level above level `argument`: merges the entries under it.
// Reads one level and writes its own entry of the next.

#import "../../common/each.wgsl"
#import "./node.wgsl"

var<storage, read_write> pyramid: array<Summary>;

fn lowerLevel() -> Level {
  var level = Level(0, plan.colliderCount);
  for (var i = 0u; i < argument; i++) {
    level = levelAbove(level);
  }
  return level;
}

fn itemCount() -> u32 {
  return levelAbove(lowerLevel()).size;
}

fn run(index: u32) {
  let lower = lowerLevel();
  var summary = NO_LEAVES;
  for (var i = index * PYRAMID_FAN; i < min((index + 1) * PYRAMID_FAN, lower.size); i++) {
    summary = merge(summary, pyramid[lower.start + i]);
  }
  pyramid[levelAbove(lower).start + index] = summary;
}
