#import "../common/step.wgsl"

// What a body keeps on the device alone. Its own thread writes the plain members, and any thread the atomic ones.
struct BodyState {
  // With the torque as z.
  force: vec3f,
  stillTime: f32,
  // 0 or 1; see `Activity` in the CPU engine.
  wasAsleep: u32,
  // SLEPT, WOKE, LEFT or RAN_AWAY if that happened in the last step, else 0.
  news: u32,
  // For the island labels 2 × slot and 2 × slot + 1: the tick of the step in which that island wakes.
  wakeFlags: array<atomic<u32>, 2>,
  // These are for continuous collision; see `Stops` and `OneWays` in the CPU engine. `loss` is the bits of the
  // share of its delta position that it loses, which order as the shares do.
  loss: atomic<u32>,
  // The body that carries it for the rest of the step, plus one; or 0.
  carrier: atomic<u32>,
  passingAt: atomic<u32>,
  beganAt: atomic<u32>,
  // If it is to go on: see `RemainderField` in the CPU engine. The time is given by its bits.
  gainLeft: vec2f,
  timeLeft: atomic<u32>,
  // 0 or 1; see `Activity` in the CPU engine.
  isDoomed: u32,
  // See `BodyField.Warmth`.
  warmth: atomic<i32>,
  // The bits of the least inertia that its joints ask for, which order as the inertias do. It is 0 between steps.
  leastInertia: atomic<u32>,
  // A slot plus one. It may be stale if the body has no collider.
  firstCollider: u32,
  // Not this body's, but the world's, for want of a binding. See FLAGGED_AT and what follows it.
  mark: atomic<u32>,
}

var<storage, read_write> bodyStates: array<BodyState>;

fn wakeFlagOf(island: u32) -> u32 {
  return atomicLoad(&bodyStates[island / 2].wakeFlags[island % 2]);
}

fn markOf(index: u32) -> u32 {
  return atomicLoad(&bodyStates[index].mark);
}

fn setMark(index: u32, value: u32) {
  if markOf(index) != value { atomicStore(&bodyStates[index].mark, value); }
}

// These two give the marks that have the bits of a word of 32 bodies.
fn dueMarkOf(word: u32) -> u32 {
  return FIRST_BITS + 4 * word;
}

fn changedMarkOf(word: u32) -> u32 {
  return dueMarkOf(word) + 1;
}

fn listWord(side: u32, word: u32) {
  atomicStore(&bodyStates[dueMarkOf(atomicAdd(&bodyStates[DUE_LENGTHS + side].mark, 1u)) + 2 + side].mark, word);
}

fn dueWordCount() -> u32 {
  return markOf(DUE_LENGTHS + markOf(DUE_SIDE));
}

fn dueWordAt(item: u32) -> u32 {
  return markOf(dueMarkOf(item) + 2 + markOf(DUE_SIDE));
}

// Has the next listing of bodies take it in; and if it `hasChanged`, the next listing of blocks its colliders.
fn markDue(body: u32, hasChanged: bool) {
  if atomicOr(&bodyStates[dueMarkOf(body / 32)].mark, 1u << (body % 32)) == 0 { listWord(markOf(DUE_SIDE), body / 32); }
  if hasChanged { atomicOr(&bodyStates[changedMarkOf(body / 32)].mark, 1u << (body % 32)); }
}

fn setNews(body: u32, news: u32) {
  if bodyStates[body].news != news { bodyStates[body].news = news; }
  if news != 0 { setMark(NEWS_AT, plan.tick); }
}

fn isFrozen(body: u32) -> bool {
  return atomicLoad(&bodyStates[body].warmth) == FROZEN;
}

// Many threads may set one wake flag, all to the same tick. A body that is FROZEN does not sleep by itself, so its own flag thaws it.
fn setWakeFlag(island: u32, tick: u32) {
  if atomicExchange(&bodyStates[island / 2].wakeFlags[island % 2], tick) != tick {
    if island % 2 == 1 { markDue(island / 2, true); } else { atomicMax(&bodyStates[FLAGGED_AT].mark, tick); }
  }
}
