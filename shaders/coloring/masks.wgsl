// A body's mask has a bit for each colour that its contacts with dynamic bodies hold, and above
// those a bit for each that its anchored contacts or its joints hold. The CPU twin explains the scheme.

#import "../broad-phase/pair-list.wgsl"

const ALL_COLORS = (1u << COLOR_COUNT) - 1;
// Above both, a bit for each that its joints hold.
const JOINT_MASK_SHIFT = 2u * COLOR_COUNT;

fn maskBit(pair: Pair, color: u32) -> u32 {
  return 1u << (color + select(u32(COLOR_COUNT), 0u, isShared(pair)));
}

// The bodies whose masks a pair counts in. An anchored pair names its dynamic body twice.
fn movableBodies(pair: Pair) -> vec2u {
  return vec2u(
    select(pair.bodyB, pair.bodyA, (pair.flags & MOVABLE_A) != 0),
    select(pair.bodyA, pair.bodyB, (pair.flags & MOVABLE_B) != 0),
  );
}

// Contacts are laid out colour by colour, and within a colour block by block of the pair list.
fn blockCounter(pair: u32, color: u32) -> u32 {
  return pair / COLOR_BLOCK * BUCKET_COUNT + color;
}
