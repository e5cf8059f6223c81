#import "../broad-phase/pair-list.wgsl"

// A contact's bid in a round: the round, an anchored bit, a hash of the pair, and a bit for ties.
fn bidOf(pair: Pair, roundNumber: u32) -> u32 {
  var hash = (pair.colliderA * 0x9e3779b1) ^ ((pair.colliderB + (roundNumber << 24)) * 0x85ebca77);
  hash = (hash ^ (hash >> 15)) * 0x2c1b3c6d;
  hash = (hash ^ (hash >> 13)) * 0x297a2d39;
  return ((roundNumber + 1) << 25) | (u32(!isShared(pair)) << 24) | ((hash >> 9) << 1);
}
