// One thread per candidate, before an iteration: judges it. Writes its own entry and whether its constraint is muted, and joins
// its bodies' lists atomically. `argument` says which lists.

#import "./judge.wgsl"

fn itemCount() -> u32 {
  return candidates.count;
}

// Whether two dynamic bodies are too slow to strike, and were so the last time, as most in a pile are. It reads a third of what a judgement does.
fn staysCalm(index: u32) -> bool {
  let constraintIndex = candidates.items[index].constraintIndex;
  let stored = storedAt(constraintIndex);
  var isCalm = (candidates.items[index].flags % ONE_WAIT) == (YIELDS_A | YIELDS_B) && (stored.head.x & IS_MUTED) == 0;
  if isCalm {
    let constraint = constraintOf(constraintIndex, stored);
    let bodies = bodiesOf(stored);
    let speeds = rowSpeeds(constraint.normal, armsOnA(constraint), armsOnB(constraint), freeVelocityOf(bodies.x), freeVelocityOf(bodies.y));
    isCalm = all(-speeds.xy <= vec2f(restitutionThresholdOf(constraint.speedScale)));
  }
  return isCalm;
}

fn run(index: u32) {
  if index == 0 { candidates.moves++; }
  if !staysCalm(index) { judge(index, plan.substep, argument); }
}
