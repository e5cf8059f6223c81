// One thread per particle: lists the nearest shapes that it touches. Writes only its own entries.

#import "./each-substep.wgsl"
#import "./measure.wgsl"

fn isNearer(a: Touch, b: Touch) -> bool {
  let excess = (a.gap - a.advance) - (b.gap - b.advance);
  return excess < 0.0 || (excess == 0.0 && a.collider < b.collider);
}

fn run(slot: u32) {
  if particles[slot].flags == 0 || (argument > 0 && extras[slot].slack > 0.0) { return; }
  // The first substep looks further. If that finds nothing, the next need not look.
  let clearance = select(0.0, CLEARANCE * fluid.diameter, argument == 0);
  let box = boxAround(slot, fluid.diameter + clearance);
  var count = 0u;
  var leaf = findLeaf(0, box, 0, 0);
  extras[slot].slack = select(0.0, clearance, leaf == NONE);
  for (; leaf != NONE; leaf = findLeaf(escapeOf(leaf), box, 0, 0)) {
    let touch = measure(colliderAt(leaf), 0, poseOf(slot));
    if touch.body == NONE || min(touch.gap, touch.gap - touch.advance) >= fluid.diameter { continue; }
    var at = count;
    for (; at > 0 && isNearer(touch, touches[slot][at - 1]); at--) {
      if at < MAX_TOUCHES { touches[slot][at] = touches[slot][at - 1]; }
    }
    if at < MAX_TOUCHES { touches[slot][at] = touch; }
    count = min(count + 1, MAX_TOUCHES);
  }
  extras[slot].touchCount = count;
}
