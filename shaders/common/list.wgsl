// Slots, in any order.
struct List {
  count: u32,
  items: array<u32>,
}

struct GrowingList {
  count: atomic<u32>,
  items: array<u32>,
}
