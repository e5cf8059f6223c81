// One thread per particle: takes its next velocity and colour, and moves it by at most a diameter and out
// of the way of the shapes that it touches. Writes only its own entries.
// Twin: particles/move.ts

#import "./each-substep.wgsl"
#import "./measure.wgsl"

// Whatever pushes a particle, its move stops short of each static shape that it is outside of.
fn keepOutOfStatics(slot: u32, shift: vec2f) -> vec2f {
  let box = boxAround(slot, fluid.diameter) + vec4f(min(shift, vec2f()), max(shift, vec2f()));
  var share = 1.0;
  for (var leaf = findLeaf(0, box, ON_STATIC_BODY, 0); leaf != NONE; leaf = findLeaf(escapeOf(leaf), box, ON_STATIC_BODY, 0)) {
    let touch = measure(colliderAt(leaf), 0, poseOf(slot));
    if touch.body == NONE || touch.gap <= 0.0 { continue; }
    let room = max(touch.gap - SKIN * fluid.diameter / 2.0, 0.0);
    let closing = -dot(touch.normal, shift);
    if closing * share > room { share = room / closing; }
  }
  return share * shift;
}

fn run(slot: u32) {
  let flags = particles[slot].flags;
  if flags == 0 { return; }
  if (flags & COLOR_MIXING) != 0 { extras[slot].color = extras[slot].nextColor; }
  var velocity = extras[slot].nextVelocity;
  let isFree = (flags & (RIGID | WALL)) == 0;
  let reach = fluid.substep * length(velocity);
  if reach > fluid.diameter && isFree { velocity *= fluid.diameter / reach; }
  var shift = fluid.substep * velocity;
  let count = extras[slot].touchCount;
  if count > 0 && isFree {
    // Twice over, for a corner.
    for (var i = 0u; i < 2 * count; i++) {
      let touch = touches[slot][i % count];
      shift += max(0.0, touch.advance - dot(shift, touch.normal)) * touch.normal;
    }
    shift = keepOutOfStatics(slot, shift);
  }
  particles[slot].velocity = velocity;
  let moved = movedBy(particles[slot].position, particles[slot].residual, shift);
  let position = moved.xy;
  if (flags & WALL) == 0 {
    particles[slot].position = position;
    particles[slot].residual = moved.zw;
    extras[slot].slack -= abs(shift.x) + abs(shift.y);
  }
  if argument + 1 == fluid.substeps && (any(position < plan.bounds.xy) || any(position > plan.bounds.zw)) {
    particles[slot].flags = 0;
    extras[slot].leftAt = plan.tick;
  }
}
