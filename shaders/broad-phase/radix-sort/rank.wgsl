// One workgroup per block of keys: ranks each key among the block's keys with its digit, and tallies
// each digit. Threads set their own bits atomically before the barrier and only read after it.

#import "./item.wgsl"

const WORDS = SORT_BLOCK / 32u;

var<storage, read> sortItems: array<SortItem>;
var<storage, read_write> sortRanks: array<u32>;
var<storage, read_write> tallies: array<u32>;

// For each value of a digit's low half, and then of its high half: one bit per thread whose key has it. A set for each whole
// digit would be eight times as much to clear, and SwiftShader compiles a store for each word.
const HALF = 1u << (RADIX_BITS / 2);
var<workgroup> holders: array<atomic<u32>, 2 * HALF * WORDS>;

fn placesOf(digit: u32, word: u32) -> vec2u {
  return 2 * HALF * word + vec2u(digit % HALF, HALF + digit / HALF);
}

// How many of the first `threads` threads hold a digit.
fn countHolders(digit: u32, threads: u32) -> u32 {
  var count = 0u;
  for (var word = 0u; word * 32 < threads; word++) {
    let places = placesOf(digit, word);
    let excess = 32 - min(32u, threads - word * 32);
    count += countOneBits((atomicLoad(&holders[places.x]) & atomicLoad(&holders[places.y])) << excess);
  }
  return count;
}

@compute @workgroup_size(SORT_BLOCK)
fn main(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) thread: u32) {
  if status.haltedAt != 0 { return; }
  let item = block.x * SORT_BLOCK + thread;
  let hasKey = item < plan.sortCount;
  var digit = 0u;
  if hasKey {
    digit = digitOf(sortItems[item]);
    let places = placesOf(digit, thread / 32);
    atomicOr(&holders[places.x], 1u << (thread % 32));
    atomicOr(&holders[places.y], 1u << (thread % 32));
  }
  workgroupBarrier();
  if hasKey { sortRanks[item] = countHolders(digit, thread); }
  tallies[tallyOf(thread, block.x)] = countHolders(thread, SORT_BLOCK);
}
