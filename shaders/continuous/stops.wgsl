// What the sweeps know of each body. See `Stops` and `OneWays` in the CPU engine.
struct Stop {
  // The bits of the share of its travel that it loses. They order as the shares do.
  loss: atomic<u32>,
  // The body that it rides on, plus one; or 0.
  carrier: atomic<u32>,
  passingAt: atomic<u32>,
}

var<storage, read_write> stops: array<Stop>;
