#import "../broad-phase/pair-list.wgsl"

// A contact's bid in a round: the round, an anchored bit, a hash of the pair, and a bit for ties.
fn bidOf(pair: Pair, roundNumber: u32) -> u32 {
  let hash = hashOfPair(pair.colliderA, pair.colliderB + (roundNumber << 24));
  return ((roundNumber + 1) << 25) | (u32(!isShared(pair)) << 24) | ((hash >> 9) << 1);
}
