// The sort takes one digit at a time, lowest first: rank, then a prefix sum (reduce and scan), then
// scatter. No workgroup ever waits for another. `argument` is the digit's number.

#import "../../common/status.wgsl"

const RADIX = 1u << RADIX_BITS;

struct SortItem {
  // The two words of its key. A vector would be padded.
  low: u32,
  high: u32,
  collider: u32,
}

fn digitOf(item: SortItem) -> u32 {
  let shift = argument * RADIX_BITS;
  return (select(item.low, item.high, shift >= 32) >> (shift % 32)) & (RADIX - 1);
}

fn blockCount() -> u32 {
  return (plan.sortCount + SORT_BLOCK - 1) / SORT_BLOCK;
}

// Tallies are laid out digit by digit, so their prefix sum is where each block's keys of a digit go.
fn tallyOf(digit: u32, block: u32) -> u32 {
  return digit * blockCount() + block;
}
