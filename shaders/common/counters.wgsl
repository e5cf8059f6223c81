// Running totals of this step. A checkpoint kernel copies each into the status and clears it.
struct Counters {
  pairs: atomic<u32>,
  exclusionBatches: atomic<u32>,
  // Contacts that have yet to bid for a colour.
  waiting: atomic<u32>,
  // 1 if any body is awake.
  isActive: atomic<u32>,
  colors: array<atomic<u32>, BUCKET_COUNT>,
}
