// The sort takes one digit at a time, lowest first: rank, then a prefix sum (reduce and scan), then
// scatter. No workgroup ever waits for another. `argument` is the digit's number.

#import "../../common/status.wgsl"

const RADIX = 1u << RADIX_BITS;

struct SortItem {
  // The low word, then the high. A vector would be padded.
  key: array<u32, 2>,
  collider: u32,
}

fn digitOf(key: array<u32, 2>) -> u32 {
  let shift = argument * RADIX_BITS;
  return (select(key[0], key[1], shift >= 32) >> (shift % 32)) & (RADIX - 1);
}

fn blockCount() -> u32 {
  return (plan.sortCount + SORT_BLOCK - 1) / SORT_BLOCK;
}

// Tallies are laid out digit by digit, so their prefix sum is where each block's keys of a digit go.
fn tallyOf(digit: u32, block: u32) -> u32 {
  return digit * blockCount() + block;
}
