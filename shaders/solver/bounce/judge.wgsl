// Judges one candidate; see `findStrikes` in the CPU engine.

#import "../../common/each.wgsl"
#import "../../common/shrink.wgsl"
#import "./strikes.wgsl"

// What a contact bore in the last step, N·s.
fn stepLoadOf(constraint: Constraint) -> f32 {
  return f32(plan.substeps) * constraint.startLoad;
}

// `time` is that of the coming move, s, and `list` says which of its bodies' lists it may join.
fn judge(index: u32, time: f32, list: u32) {
  let flags = candidates.items[index].flags & ~STRIKES;
  let constraintIndex = candidates.items[index].constraintIndex;
  let stored = storedAt(constraintIndex);
  let constraint = constraintOf(constraintIndex, stored);
  let bodies = bodiesOf(stored);
  let gauge = gaugeOf(constraint, bodies, true);
  let speeds = gauge.speeds.xy;
  let gaps = gauge.gaps + time * speeds;
  let isClosed = gaps <= vec2f(FEATURE_TOLERANCE * unitOf(shrinkFlagsOf(stored)));
  let isAnchored = (flags & (YIELDS_A | YIELDS_B)) != (YIELDS_A | YIELDS_B);
  let totals = coldData[constraintIndex].totals;
  let leastBlow = select(PRESS_RATIO * (stepLoadOf(constraint) + totals.x + totals.y), SHOCK_RATIO * constraint.startLoad, isAnchored);
  let isFast = (-speeds > vec2f(restitutionThresholdOf(constraint.speedScale))) & (-speeds * gauge.masses > vec2f(leastBlow));
  let isBouncy = candidates.items[index].restitution > 0.0;
  let mayStrike = isBouncy && flags < MAX_WAITS * ONE_WAIT;
  let isStriking = mayStrike && any(isFast & isClosed);
  let isMuted = isStriking || (mayStrike && any(isFast & (gaps + plan.substep * speeds < vec2f())));

  // The next judgement needs its totals.
  let head = (stored.head.x & ~IS_MUTED) | select(0u, IS_MUTED, isMuted) | select(TALLIED, 0u, isAnchored);
  if head != stored.head.x { setHead(constraintIndex, head); }
  candidates.items[index].flags = flags + select(0u, STRIKES + ONE_WAIT, isStriking);

  if isStriking || (isAnchored && any(isClosed)) {
    for (var side = 0u; side < 2; side++) {
      if (flags & (YIELDS_A << side)) == 0 { continue; }
      candidates.items[index].next[side] = atomicExchange(&strikeLists[bodies[side]].heads[list], 2 * index + side + 1) - 1;
      if isStriking { atomicAdd(&strikeLists[bodies[side]].strikeCounts[list], 1u); }
    }
  }
}
