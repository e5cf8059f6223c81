// The bodies that take part in this step, in any order.
struct Awake {
  count: u32,
  bodies: array<u32>,
}

struct GrowingAwake {
  count: atomic<u32>,
  bodies: array<u32>,
}
