// One thread per entry of the level above level `argument`. Reads one level and writes its own entry of the next.

#import "../../common/each.wgsl"
#import "./raise.wgsl"

// Up to the level of the blocks, only the listed ones are raised.
fn entriesPerBlock() -> u32 {
  return select(1u, PYRAMID_FAN, argument == 0);
}

fn itemCount() -> u32 {
  return select(levelOf(argument + 1).size, listedLeafCount(FIT_LIST) / LEAF_BLOCK * entriesPerBlock(), argument < 2);
}

fn run(item: u32) {
  var index = item;
  if argument < 2 { index = listedBlockAt(FIT_LIST, item / entriesPerBlock()) * entriesPerBlock() + item % entriesPerBlock(); }
  raise(levelOf(argument), index);
}
