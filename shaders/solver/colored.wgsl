// What a thread does with one coloured contact. It writes its impulses and the motions of its two bodies, and no two contacts
// of a colour share a dynamic body.

#import "./iteration.wgsl"

fn solveContact(index: u32, phase: u32) {
  let stored = storedAt(index);
  let bodies = bodiesOf(stored);
  var a = motionOf(bodies.x);
  var b = motionOf(bodies.y);
  if iterate(index, stored, &a, &b, phase) {
    if a.inverseMass != 0.0 { setVelocity(bodies.x, a.velocity, a.inverseMass); }
    if b.inverseMass != 0.0 { setVelocity(bodies.y, b.velocity, b.inverseMass); }
    if phase == WARM_START_PHASE {
      if a.inverseMass != 0.0 { setDeltaPosition(bodies.x, a.deltaPosition, a.inverseInertia); }
      if b.inverseMass != 0.0 { setDeltaPosition(bodies.y, b.deltaPosition, b.inverseInertia); }
    }
  }
}
