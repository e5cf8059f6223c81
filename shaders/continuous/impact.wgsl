// When a moving collider must stop; see the CPU twin. A time of 1 or more means that it need not.

#import "../common/shrink.wgsl"
#import "../geometry/advancement.wgsl"
#import "../model/body-states.wgsl"
#import "../narrow-phase/one-way.wgsl"
#import "./hulls.wgsl"
#import "./switched-off.wgsl"
#import "../narrow-phase/separation.wgsl"

// In place of a time: the two pass through each other.
const PASSES = 2.0;

fn isFast(own: Path, other: Path) -> bool {
  let drift = driftOf(own, other, 0.0);
  let extent = distance(own.deltaPosition.xy, other.deltaPosition.xy) + swingOf(own) + swingOf(other);
  return min(extent, length(drift.xy) + drift.z) > FAST_SHARE * colliders[own.slot].innerRadius;
}

// Whether a collider's centroid starts the step behind a one-sided segment.
fn isBehind(path: Path, segment: Path) -> bool {
  let start = vertices[colliders[segment.slot].firstVertex];
  let local = unrotate(segment.rotation, path.center + path.arm - segment.center) + segment.localCenter;
  return (colliders[segment.slot].flags & ONE_SIDED) != 0 && dot(start.normal, local - start.point) < 0.0;
}

fn isPassing(body: u32) -> bool {
  return atomicLoad(&bodyStates[body].passingAt) == plan.tick;
}

// Whether two colliders are joined or switched off, or start the step behind a one-sided one or on their way through a one-way one.
fn arePassing(own: Path, other: Path) -> bool {
  let bodies = vec2u(colliders[own.slot].body, colliders[other.slot].body);
  let flags = vec2u(colliders[own.slot].flags, colliders[other.slot].flags);
  if isFilteredByJoint(bodies.x, bodies.y) || isBehind(own, other) || isBehind(other, own) || isSwitchedOff(own.slot, other.slot) { return true; }
  if ((flags.x | flags.y) & ONE_WAY) == 0 { return false; }
  let passes = vec2(isPassing(bodies.x), isPassing(bodies.y));
  if !select(passes.y, passes.x, (flags.y & ONE_WAY) != 0) { return false; }
  let reach = SPECULATIVE_DISTANCE * unitOfBoth(flags.x, flags.y);
  if heightOf(own.slot, other.slot, vec2f()).x < -reach { return true; }
  if !all(passes) { return false; }
  return separationOf(hullAt(own, 0.0), hullAt(other, 0.0)).gap < reach;
}

fn sweepShape(own: Path, other: Path, isLeg: bool) -> f32 {
  let unit = unitOfBoth(colliders[own.slot].flags, colliders[other.slot].flags);
  let slop = SLOP * unit;
  let inner = colliders[own.slot].innerRadius;
  let share = select(SINK_SHARE, 0.0, isLeg && colliders[own.slot].outerRadius == 0.0);
  let sink = max(MIN_SINK * unit, min(max(share * inner, slop), (inner + colliders[other.slot].innerRadius) / 2.0));
  var deep = 0.0;
  var isApart = false;
  var touchedAt = -1.0;
  var advancement = advancementUntil(1.0, MAX_ADVANCES);
  loop {
    let time = advancement.time;
    let separation = separationOf(hullAt(own, time), hullAt(other, time));
    if advancement.advancesLeft == MAX_ADVANCES {
      deep = min(separation.gap, 0.0) - sink;
      isApart = separation.gap > slop;
    } else if isApart && separation.gap <= slop {
      let isSolid = isSolidToward(own.slot, own.rotation, separation.normal)
        && isSolidToward(other.slot, other.rotation, -separation.normal);
      if !isSolid { return PASSES; }
      isApart = false;
      touchedAt = time;
    }
    let aim = Aim(select(deep, slop / 2.0, isApart), select(deep + sink / 4.0, slop, isApart), 0.0);
    if !advance(&advancement, aim, separation.gap, closingOf(own, other, separation.normal, time), 0.0) { break; }
  }
  return select(select(advancement.time, touchedAt, touchedAt >= 0.0), 1.0, advancement.hasMissed);
}

// No later than `limit`.
fn sweepCentroid(own: Path, fixed: Path, limit: f32) -> f32 {
  let shift = own.deltaPosition.xy - fixed.deltaPosition.xy;
  let acceleration = own.deltaPosition.z * own.deltaPosition.z * length(own.arm) + bendOf(own, fixed);
  var clearance = 0.0;
  var advancement = advancementUntil(limit, MAX_ADVANCES);
  loop {
    let time = advancement.time;
    let arm = rotate(rotationOf(time * own.deltaPosition.z), own.arm);
    let separation = separationOf(pointHull(own.center + time * own.deltaPosition.xy + arm), hullAt(fixed, time));
    if advancement.advancesLeft == MAX_ADVANCES {
      if separation.gap <= 0.0 { return limit; }
      clearance = max(MIN_SINK * unitOf(colliders[own.slot].flags), min(SINK_SHARE * colliders[own.slot].innerRadius, separation.gap / 2.0));
    }
    let lever = own.center - fixed.center + time * shift + arm;
    let speed = dot(separation.normal, shift + perpendicular(own.deltaPosition.z * arm - fixed.deltaPosition.z * lever));
    if !advance(&advancement, Aim(clearance, NO_TOUCH, clearance / 4.0), separation.gap, speed, acceleration) { break; }
  }
  return select(min(advancement.time, limit), limit, advancement.hasMissed);
}
