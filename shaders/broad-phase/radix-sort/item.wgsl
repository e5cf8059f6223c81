// The sort takes one digit at a time, lowest first: rank, then a prefix sum (reduce and scan), then
// scatter. No workgroup ever waits for another. `argument` is the digit's number.

#import "../../common/status.wgsl"

const RADIX = 1u << RADIX_BITS;

struct SortItem {
  key: u32,
  collider: u32,
}

fn digitOf(key: u32) -> u32 {
  return (key >> (argument * RADIX_BITS)) & (RADIX - 1);
}

fn blockCount() -> u32 {
  return (plan.colliderCount + SORT_BLOCK - 1) / SORT_BLOCK;
}

// Tallies are laid out digit by digit, so their prefix sum is where each block's keys of a digit go.
fn tallyOf(digit: u32, block: u32) -> u32 {
  return digit * blockCount() + block;
}
