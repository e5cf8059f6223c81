// One thread per contact of the first colour, and per loose body: starts a substep. A contact integrates its two bodies, which are dynamic
// and its own, and is solved before it writes them. `argument` is a phase plus PHASE_COUNT times AFTER_WARM_START or BETWEEN_SUBSTEPS.
// Twin: solver/solver.ts

#import "../common/due.wgsl"
#import "../common/each.wgsl"
#import "./integrate/integrate.wgsl"
#import "./iteration.wgsl"

fn itemCount() -> u32 {
  return status.colors[0].count + dueBodies.looseCount;
}

fn run(item: u32) {
  let isContact = item < status.colors[0].count;
  var stored: StoredConstraint;
  if isContact { stored = storedAt(item); } else { stored.head.x = dueAt(loosePlaceOf(item - status.colors[0].count)); }
  let bodies = bodiesOf(stored);
  var a = integrated(bodies.x, argument / PHASE_COUNT);
  var velocityA = a.velocity;
  if isContact {
    var b = integrated(bodies.y, argument / PHASE_COUNT);
    let velocityB = b.velocity;
    let acts = iterate(item, stored, &a, &b, select(u32(BIASED_PHASE), RELAX_PHASE, argument % PHASE_COUNT == RELAX_PHASE));
    velocityA = select(velocityA, a.velocity, acts);
    setVelocity(bodies.y, select(velocityB, b.velocity, acts), b.inverseMass);
  }
  setVelocity(bodies.x, velocityA, a.inverseMass);
}
