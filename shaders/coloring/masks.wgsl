// A body's mask has a bit for each colour that its contacts with dynamic bodies hold, and above
// those a bit for each that its anchored contacts or its joints hold. The CPU twin explains the scheme.

#import "../broad-phase/pair-list.wgsl"
#import "../narrow-phase/contact.wgsl"

const ALL_COLORS = (1u << COLOR_COUNT) - 1;
// Above both, a bit for each that its joints hold.
const JOINT_MASK_SHIFT = 2u * COLOR_COUNT;

fn maskBit(entry: Entry, color: u32) -> u32 {
  return 1u << (color + select(u32(COLOR_COUNT), 0u, isShared(entry.flags)));
}

// The bodies whose masks a pair counts in. An anchored pair names its dynamic body twice.
fn movableBodies(entry: Entry) -> vec2u {
  return vec2u(
    select(entry.bodyB, entry.bodyA, (entry.flags & MOVABLE_A) != 0),
    select(entry.bodyA, entry.bodyB, (entry.flags & MOVABLE_B) != 0),
  );
}

// Constraints are laid out colour by colour, within a colour block by block of the list of contacts, and within that run
// by their kind. Neighbouring threads of an iteration then take the same branches.
fn runOf(item: u32, color: u32) -> u32 {
  return item / COLOR_BLOCK * (OVERFLOW + 1) + color;
}

// Loaded with one point, loaded with two, unloaded with two, or unloaded with one.
fn kindOf(entry: Entry) -> u32 {
  let hasTwo = u32((entry.flags & HAS_TWO_POINTS) != 0);
  return select(3 - hasTwo, hasTwo, (entry.flags & BEARS_LOAD) != 0);
}
