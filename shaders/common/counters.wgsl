// Running totals. A checkpoint kernel copies each into the status, and clears those that are of one step.
struct Counters {
  // The slots of pairs lie below `pairEnd`, and so many of those are free. The step has taken so many, free ones first.
  pairEnd: u32,
  freePairs: u32,
  takenPairs: atomic<u32>,
  lostPairs: atomic<u32>,
  exclusionBatches: atomic<u32>,
  // Contacts that have yet to bid for a colour.
  waiting: atomic<u32>,
  // These three are never cleared.
  dormantContacts: atomic<u32>,
  moves: atomic<u32>,
  strays: atomic<u32>,
  // The leaves that wait for a place in the tree's busy part.
  migrants: atomic<i32>,
  colors: array<atomic<u32>, OVERFLOW + 1>,
}
