// The turns that each body took in a step; see the CPU twin. They are kept only while contacts are listened for.

#import "../common/step.wgsl"

struct Turn {
  deltaPosition: vec3f,
  time: f32,
  normal: vec2f,
  point: vec2f,
  // Normal, then tangent.
  impulses: vec2f,
  approach: f32,
  // Or NONE.
  obstacle: u32,
}

struct Detour {
  // The rest is void unless this is the step's.
  tick: u32,
  count: u32,
  collider: u32,
  turns: array<Turn, MAX_LEGS + 1>,
}

var<storage, read_write> detours: array<Detour>;

// The device's limits may leave no room for the last bodies.
fn hasDetour(body: u32) -> bool {
  return body < arrayLength(&detours);
}

fn turnCountOf(body: u32) -> u32 {
  return select(0u, detours[body].count, hasDetour(body) && detours[body].tick == plan.tick);
}

// Keeps a turn after the first `count`.
fn keepTurn(body: u32, count: u32, collider: u32, turn: Turn) {
  detours[body].tick = plan.tick;
  detours[body].count = count + 1;
  detours[body].collider = collider;
  detours[body].turns[count] = turn;
}
