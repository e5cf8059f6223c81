// How the tree keeps spaces apart; see the CPU twin.

const IS_OWN = 1u << (SPACE_BITS - 1);

fn bucketOf(space: u32) -> u32 {
  return select(IS_OWN | (space & (IS_OWN - 1)), 0u, space == 0);
}

fn codeOfBuckets(first: u32, last: u32) -> u32 {
  let unshared = 32 - countLeadingZeros(first ^ last);
  return (((first >> unshared) << 1) | 1) << unshared;
}

fn mayMeetBucket(code: u32, bucket: u32) -> bool {
  let mark = code & (0 - code);
  return (bucket == 0) | (code == mark) | ((code ^ (bucket << 1)) < 2 * mark);
}
