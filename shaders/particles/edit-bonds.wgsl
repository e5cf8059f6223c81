// One thread per edit: replaces a row of bonds. The host lists each slot once.
// No twin: the host writes the CPU engine's tables itself.

#import "./fluid.wgsl"

struct BondEdit {
  slot: u32,
  row: array<Bond, MAX_BONDS>,
}

struct BondEdits {
  count: u32,
  items: array<BondEdit>,
}

var<storage, read> bondEdits: BondEdits;

fn itemCount() -> u32 {
  return bondEdits.count;
}

fn run(item: u32) {
  let slot = bondEdits.items[item].slot;
  if slot < arrayLength(&bonds) { bonds[slot] = bondEdits.items[item].row; }
}
