// The pairs that a step works on, in any order. Those of two hulls with edges fill the list from its end, and the rest from
// its start. Neighbouring threads then take the same branches.

#import "../common/step.wgsl"

struct ListedPairs {
  counts: vec2u,
  items: array<u32>,
}

struct GrowingListedPairs {
  counts: array<atomic<u32>, 2>,
  items: array<u32>,
}

// `roundCount` is the first of the counts.
fn listedPlaceOf(item: u32, roundCount: u32) -> u32 {
  return select(plan.pairCapacity - 1 - (item - roundCount), item, item < roundCount);
}
