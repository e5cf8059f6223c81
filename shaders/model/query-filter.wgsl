#import "./filter.wgsl"

// See the CPU twin. The kernel defines `hiddenAt`, which gives the hidden keys in ascending order.
struct QueryFilter {
  isFiltered: u32,
  category: u32,
  mask: u32,
  group: i32,
  seesSensors: u32,
  heedsOneWay: u32,
  hiddenCount: u32,
}

fn hides(sight: QueryFilter, key: u32) -> bool {
  var low = 0u;
  var high = sight.hiddenCount;
  while low < high {
    let middle = (low + high) / 2;
    if hiddenAt(middle) < key { low = middle + 1; } else { high = middle; }
  }
  return low < sight.hiddenCount && hiddenAt(low) == key;
}

fn sees(sight: QueryFilter, slot: u32) -> bool {
  if (colliders[slot].flags & SENSOR) != 0 && sight.seesSensors == 0 { return false; }
  if hides(sight, 2 * colliders[slot].body) || hides(sight, 2 * colliders[slot].fixture + 1) { return false; }
  return sight.isFiltered == 0 || passesFilter(slot, sight.category, sight.mask, sight.group);
}
