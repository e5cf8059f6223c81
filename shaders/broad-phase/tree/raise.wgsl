#import "./fitting.wgsl"
#import "./pyramid.wgsl"

var<storage, read_write> pyramid: array<Summary>;

// Up to the level of the blocks, only the listed ones are raised; and from there up to that of the groups, only the listed groups.
fn isListed(height: u32) -> bool {
  return plan.listsAll == 0 && height < 4;
}

fn entriesPerListed(height: u32) -> u32 {
  return select(1u, PYRAMID_FAN, height % 2 == 0);
}

fn listAt(height: u32) -> u32 {
  return select(u32(GROUP_LIST), u32(FIT_LIST), height < 2);
}

// Of the level above `height`.
fn raisedCount(height: u32) -> u32 {
  return select(levelOf(height + 1).size, nodeAt(blockRecord(listAt(height), NONE)).child * entriesPerListed(height), isListed(height));
}

// Writes one entry of the level above `height`, from the entries under it.
fn raise(height: u32, item: u32) {
  let lower = levelOf(height);
  let count = entriesPerListed(height);
  var index = item;
  if isListed(height) { index = listedBlockAt(listAt(height), item / count) * count + item % count; }
  if index < levelAbove(lower).size {
    pyramid[levelAbove(lower).start + index] = withEntries(NO_LEAVES, lower, index * PYRAMID_FAN, min((index + 1) * PYRAMID_FAN, lower.size));
  }
}
