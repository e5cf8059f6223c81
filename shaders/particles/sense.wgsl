// One thread per particle: notes the nearest sensor within a diameter. Writes only its own entry.
// Twin: particles/touch.ts

#import "./each-substep.wgsl"
#import "./measure.wgsl"

fn run(slot: u32) {
  if argument == 0 { senses[slot] = Sense(0, 0, senses[slot].sensor); }
  if particles[slot].flags == 0 || (fluid.reports & PARTICLE_SENSED) == 0 || extras[slot].slack > 0.0 { return; }
  let box = boxAround(slot, fluid.diameter);
  var least = fluid.diameter;
  var nearest = NONE;
  var leaf = findLeaf(0, box, 0, 0);
  for (; leaf != NONE; leaf = findLeaf(escapeOf(leaf), box, 0, 0)) {
    let touch = measure(colliderAt(leaf), SENSOR, poseOf(slot));
    let gap = max(touch.gap, 0.0);
    if touch.body == NONE || gap > least || (gap == least && (nearest == NONE || touch.collider < nearest)) { continue; }
    least = gap;
    nearest = touch.collider;
  }
  if nearest == NONE { return; }
  senses[slot].collider = nearest + 1;
  senses[slot].sensor = colliders[nearest].fixture + 1;
}
