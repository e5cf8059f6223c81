// One thread per key: moves it to its place in the other buffer. The places are a permutation.

#import "../../common/each.wgsl"
#import "./item.wgsl"

var<storage, read> sortItems: array<SortItem>;
var<storage, read> sortRanks: array<u32>;
var<storage, read> tallies: array<u32>;
var<storage, read_write> spareSortItems: array<SortItem>;

fn itemCount() -> u32 {
  return plan.sortCount;
}

fn run(index: u32) {
  let item = sortItems[index];
  spareSortItems[tallies[tallyOf(digitOf(item), index / SORT_BLOCK)] + sortRanks[index]] = item;
}
