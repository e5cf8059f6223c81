// Level 1 of the pyramid starts its buffer, and each further level follows the room of the last. So a tree can grow in place.

#import "./node.wgsl"

struct Level {
  start: u32,
  size: u32,
  room: u32,
}

fn levelAbove(level: Level) -> Level {
  let sizes = (vec2u(level.size, level.room) + PYRAMID_FAN - 1) / PYRAMID_FAN;
  return Level(select(level.start + level.room, 0u, level.start == NONE), sizes.x, sizes.y);
}

fn levelOf(height: u32) -> Level {
  var level = Level(NONE, plan.leafCount, plan.leafCapacity);
  for (var i = 0u; i < height; i++) { level = levelAbove(level); }
  return level;
}
