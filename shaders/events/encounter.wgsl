// Whether two colliders met on their way through the step that is over; see the CPU twin.

#import "../common/shrink.wgsl"
#import "../continuous/hulls.wgsl"
#import "../geometry/advancement.wgsl"
#import "../narrow-phase/separation.wgsl"
#import "../solver/detours.wgsl"

// A collider's delta position at one of the turns of `turner`, or past the last at the step's end.
fn shiftAt(path: Path, turner: u32, turn: u32) -> vec3f {
  let whole = motions[colliders[path.slot].body].deltaPosition;
  if turn == turnCountOf(turner) { return whole; }
  return select(detours[turner].turns[turn].time * whole, detours[turner].turns[turn].deltaPosition, colliders[path.slot].body == turner);
}

// The same collider's path back from that turn to the one before, or to the step's start.
fn legOf(path: Path, turner: u32, turn: u32) -> Path {
  var leg = path;
  leg.deltaPosition = -shiftAt(path, turner, turn);
  if turn > 0 { leg.deltaPosition += shiftAt(path, turner, turn - 1); }
  return leg;
}

// Both paths lead backward from the end of the step.
fn haveMet(ownPath: Path, otherPath: Path) -> bool {
  var own = ownPath;
  var other = otherPath;
  let isOwn = turnCountOf(colliders[own.slot].body) > 0 && (turnCountOf(colliders[other.slot].body) == 0 || (colliders[own.slot].flags & SENSOR) == 0);
  let turner = select(colliders[other.slot].body, colliders[own.slot].body, isOwn);
  let aim = Aim(0.0, SLOP * unitOfBoth(colliders[own.slot].flags, colliders[other.slot].flags) / 2.0, 0.0);
  for (var turn = turnCountOf(turner); turn != NONE; turn--) {
    own = legOf(own, turner, turn);
    other = legOf(other, turner, turn);
    var advancement = advancementUntil(1.0, MAX_ADVANCES);
    loop {
      let time = advancement.time;
      let separation = separationOf(hullAt(own, time), hullAt(other, time));
      if !advance(&advancement, aim, separation.gap, closingOf(own, other, separation.normal, time), 0.0) { break; }
    }
    if advancement.hasMet { return true; }
    own = movedOn(own);
    other = movedOn(other);
  }
  return false;
}
