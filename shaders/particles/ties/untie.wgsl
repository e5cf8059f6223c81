// One thread per destroyed particle, before its row of bonds is replaced: takes it out of its partners' rows. A particle's row
// is that of its slot. Two threads meet only in the rows of the destroyed, atomically, and those rows are replaced next.
// Twin: particles/lattice.ts

#import "../../common/each.wgsl"

// A `Bond`.
struct SharedBond {
  other: atomic<u32>,
  rest: array<f32, 2>,
}

struct Untie {
  slot: u32,
}

struct Unties {
  count: u32,
  items: array<Untie>,
}

var<storage, read> unties: Unties;
var<storage, read_write> bonds: array<array<SharedBond, MAX_BONDS>>;

fn itemCount() -> u32 {
  return unties.count;
}

fn run(item: u32) {
  let slot = unties.items[item].slot;
  for (var i = 0u; i < MAX_BONDS; i++) {
    let other = atomicLoad(&bonds[slot][i].other);
    for (var k = 0u; k < MAX_BONDS && other != 0; k++) {
      if atomicLoad(&bonds[other - 1][k].other) == slot + 1 { atomicStore(&bonds[other - 1][k].other, 0u); }
    }
  }
}
