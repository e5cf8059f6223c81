// Running totals of this step. A checkpoint kernel copies each into the status and clears it.
struct Counters {
  pairs: atomic<u32>,
  exclusionBatches: atomic<u32>,
  // Contacts that have yet to bid for a colour.
  waiting: atomic<u32>,
  newlyDormant: atomic<u32>,
  // Of boxes. This one is never cleared.
  moves: atomic<u32>,
  colors: array<atomic<u32>, OVERFLOW + 1>,
}
