// One thread per constraint, before the warm start: lists it if it is a candidate, and judges it. The order of the
// candidates and of a body's list is up to timing, and nothing depends on it.
// Twin: solver/bounce/find.ts

#import "./judge.wgsl"

fn itemCount() -> u32 {
  return status.constraintCount;
}

fn run(constraintIndex: u32) {
  let bodies = bodiesOf(storedAt(constraintIndex));
  let constraint = constraintOf(constraintIndex, storedAt(constraintIndex));
  let a = motionOf(bodies.x);
  let b = motionOf(bodies.y);
  let yields = vec2(a.inverseMass != 0.0, b.inverseMass != 0.0);
  let scale = constraint.speedScale;
  let isPressed = stepLoadOf(constraint) > PRESSED_SPEED * plan.unit * scale * rowMassesOf(constraint, a, b).x
    && all(coldData[constraintIndex].approaches <= vec2f(restitutionThresholdOf(scale)));
  if !all(yields) || (!isPressed && coldData[constraintIndex].restitution != 0.0) {
    let index = atomicAdd(&candidates.listed, 1u);
    let flags = select(0u, YIELDS_A, yields.x) | select(0u, YIELDS_B, yields.y);
    candidates.items[index] = Candidate(vec2f(), coldData[constraintIndex].restitution, vec3f(), constraintIndex, array(NONE, NONE), coldData[constraintIndex].key, flags);
    judge(index, 0.0, 0);
  }
}
