// One thread per constraint, before the warm start: lists it if it is a candidate, and judges it. The order of the
// candidates and of a body's list is up to timing, and nothing depends on it.
// Twin: solver/bounce/find.ts

#import "./judge.wgsl"

fn itemCount() -> u32 {
  return status.constraintCount;
}

fn run(constraintIndex: u32) {
  let bodies = bodiesOf(constraintIndex);
  let yields = vec2(motionOf(bodies.x).inverseMass != 0.0, motionOf(bodies.y).inverseMass != 0.0);
  if !all(yields) || coldData[constraintIndex].restitution != 0.0 {
    let index = atomicAdd(&candidates.listed, 1u);
    let flags = select(0u, YIELDS_A, yields.x) | select(0u, YIELDS_B, yields.y);
    let separations = constraints[constraintIndex].rest[1].zw;
    candidates.items[index] = Candidate(separations, vec2f(), vec3f(), constraintIndex, array(NONE, NONE), coldData[constraintIndex].key, flags);
    judge(index, 0.0, 0);
  }
}
