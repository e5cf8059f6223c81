// Labels of sleeping islands; see the CPU twin.

fn islandOfRoot(root: u32) -> u32 {
  return 2 * root;
}

fn islandOfOne(slot: u32) -> u32 {
  return 2 * slot + 1;
}

fn isAwake(island: u32) -> bool {
  return island == AWAKE || island == RESTING;
}
