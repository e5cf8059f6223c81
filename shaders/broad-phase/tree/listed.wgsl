// The blocks of leaves that this step works on. The kernel defines `nodeAt`.

#import "./node.wgsl"

fn listedLeafCount() -> u32 {
  return select(LEAF_BLOCK * nodeAt(blockRecord(NONE)).child, plan.leafCount, plan.listsAll != 0);
}

fn listedBlockAt(item: u32) -> u32 {
  var block = item;
  if plan.listsAll == 0 { block = nodeAt(blockRecord(item)).child; }
  return block;
}

// A node.
fn listedLeafAt(item: u32) -> u32 {
  return 2 * (LEAF_BLOCK * listedBlockAt(item / LEAF_BLOCK) + item % LEAF_BLOCK) + 1;
}
