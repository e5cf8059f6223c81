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
}

var<storage, read_write> bodyStates: array<BodyState>;

fn wakeFlagOf(island: u32) -> u32 {
  return atomicLoad(&bodyStates[island / 2].wakeFlags[island % 2]);
}

// Many threads may set one wake flag, all to the same tick.
fn setWakeFlag(island: u32, tick: u32) {
  atomicStore(&bodyStates[island / 2].wakeFlags[island % 2], tick);
}
