#import "./fitting.wgsl"
#import "./pyramid.wgsl"

var<storage, read_write> pyramid: array<Summary>;

// Writes one entry of the level above `lower`, from the entries under it.
fn raise(lower: Level, index: u32) {
  let end = min((index + 1) * PYRAMID_FAN, lower.size);
  pyramid[levelAbove(lower).start + index] = withEntries(NO_LEAVES, lower, index * PYRAMID_FAN, end);
}
