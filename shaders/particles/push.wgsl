// One thread per particle that has a force: adds a step of it to its own velocity. The host lists each slot once.
// Twin: particles/forces.ts

#import "./fluid.wgsl"

struct Push {
  slot: u32,
  x: f32,
  y: f32,
}

struct Pushes {
  count: u32,
  items: array<Push>,
}

var<storage, read> pushes: Pushes;

fn itemCount() -> u32 {
  return pushes.count;
}

fn run(item: u32) {
  let push = pushes.items[item];
  if particles[push.slot].flags != 0 { particles[push.slot].velocity += vec2f(push.x, push.y); }
}
