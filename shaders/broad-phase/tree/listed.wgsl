// The blocks of leaves that this step works on. The kernel defines `nodeAt`.

#import "./node.wgsl"

fn listedLeafCount(list: u32) -> u32 {
  return select(LEAF_BLOCK * nodeAt(blockRecord(list, NONE)).child, plan.leafCount, plan.listsAll != 0);
}

fn listedBlockAt(list: u32, item: u32) -> u32 {
  var block = item;
  if plan.listsAll == 0 { block = nodeAt(blockRecord(list, item)).child; }
  return block;
}

// A node.
fn listedLeafAt(list: u32, item: u32) -> u32 {
  return 2 * (LEAF_BLOCK * listedBlockAt(list, item / LEAF_BLOCK) + item % LEAF_BLOCK) + 1;
}

// A listed leaf's collider. FIT_LIST gives NONE for one that is not due, and was fitted as still.
fn listedColliderOf(list: u32, leaf: u32) -> u32 {
  let node = nodeAt(leaf);
  return select(NONE, node.child, list != FIT_LIST || plan.listsAll != 0 || (node.flags & (IS_DUE | CHANGED)) != 0);
}
