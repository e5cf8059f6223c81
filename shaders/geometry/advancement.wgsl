// Conservative advancement; see the CPU twin. The caller measures the shapes at `time` before each call of `advance`.

struct Advancement {
  time: f32,
  end: f32,
  advancesLeft: u32,
  // Once `advance` has returned false. With neither, the advances have run out.
  hasMet: bool,
  hasMissed: bool,
}

// The gap to make for, and the two tolerances that end the advances, m.
struct Aim {
  targetGap: f32,
  touchGap: f32,
  stallRoom: f32,
}

// For an aim that only a stall ends.
const NO_TOUCH = -3e38;

fn advancementUntil(end: f32, maxAdvances: u32) -> Advancement {
  return Advancement(0.0, end, maxAdvances, false, false);
}

// Moves the time on and returns true, or else sets the outcome. `closing` and `acceleration` bound how the gap shrinks.
fn advance(advancement: ptr<function, Advancement>, aim: Aim, gap: f32, closing: f32, acceleration: f32) -> bool {
  if (*advancement).advancesLeft == 0 { return false; }
  let room = max(gap - aim.targetGap, 0.0);
  let left = (*advancement).end - (*advancement).time;
  let travel = (closing + acceleration * left / 2.0) * left;
  let touches = gap <= aim.touchGap;
  let misses = !touches && (travel <= 0.0 || travel < room);
  if touches || misses || (closing >= 0.0 && room < aim.stallRoom) {
    (*advancement).hasMet = !misses;
    (*advancement).hasMissed = misses;
    return false;
  }
  if acceleration == 0.0 {
    (*advancement).time += room / closing;
  } else {
    let root = sqrt(closing * closing + 2.0 * acceleration * room);
    (*advancement).time += select(root - closing, 2.0 * room, closing > 0.0) / select(acceleration, closing + root, closing > 0.0);
  }
  (*advancement).advancesLeft--;
  return true;
}
