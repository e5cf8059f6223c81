// What a thread does with one coloured contact, in a kernel that defines PHASE.

#import "./iteration.wgsl"

fn solveContact(index: u32) {
  let bodies = bodiesOfConstraint(index);
  let formerA = motionOf(bodies.x);
  let formerB = motionOf(bodies.y);
  var a = formerA;
  var b = formerB;
  if iterate(index, &a, &b, PHASE) {
    if PHASE == WARM_START_PHASE {
      storeMotion(bodies.x, formerA, a);
      storeMotion(bodies.y, formerB, b);
    } else {
      if a.inverseMass != 0.0 { setVelocity(bodies.x, a.velocity, a.inverseMass); }
      if b.inverseMass != 0.0 { setVelocity(bodies.y, b.velocity, b.inverseMass); }
    }
  }
}
