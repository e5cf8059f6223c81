// The hashed grid, and how it divides a crowd so that a particle looks at a bounded number of others.
//
// `buckets` holds a word for each bucket, then the heads of the crowds' lists, then some counts of barriers. A bucket's word
// is its first particle plus one, or 0. In a crowded bucket it is minus the number of samples instead, and the particles are in
// 2ⁿ lists, by the low n bits of their keys. Two particles meet if their keys agree in the bits of the more crowded of their
// two buckets. That is the same from both ends, which keeps momentum, and does not depend on the order of any list.

#import "./fluid.wgsl"

// 2³² over the golden ratio. The high bits of its multiples are evenly spread.
const GOLDEN = 0x9e3779b1u;

fn bucketOf(slot: u32) -> u32 {
  return cellOf(slot) & fluid.bucketMask;
}

// The number of heads of crowds' lists, and of counts of barriers.
fn spareCount() -> u32 {
  return (fluid.bucketMask + 1) / BUCKETS_PER_SPARE;
}

fn isCrowded(word: i32) -> bool {
  return word < -MAX_CROWD_SAMPLES;
}

// The bits of a key that count in the bucket with this word. It is 0 unless the bucket is crowded.
fn keyMaskOf(word: i32) -> u32 {
  return select(0u, 0xffffffffu >> countLeadingZeros(u32(-word - 1) / (MAX_CROWD_SAMPLES / 2)), isCrowded(word));
}

// Where the head of a list of a crowded bucket lies. Lists may share a head.
fn listOf(bucket: u32, maskedKey: u32) -> u32 {
  return fluid.bucketMask + 1 + ((reverseBits(bucket * GOLDEN) + maskedKey) & (spareCount() - 1));
}

// Where the sampled barriers of a bucket are counted, downward. Buckets may share a count.
fn barrierCountOf(bucket: u32) -> u32 {
  return fluid.bucketMask + 1 + spareCount() + (bucket & (spareCount() - 1));
}

// Barriers have the key 0, so that all of a crowd can find them, unless they are a crowd themselves.
fn keyOf(slot: u32, barrierWord: i32) -> u32 {
  return select(reverseBits(slot * GOLDEN), 0u, (particles[slot].flags & BARRIER) != 0 && !isCrowded(barrierWord));
}
