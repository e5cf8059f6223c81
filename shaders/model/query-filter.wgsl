#import "./filter.wgsl"

// See the CPU twin.
struct QueryFilter {
  isFiltered: u32,
  category: u32,
  mask: u32,
  group: i32,
  seesSensors: u32,
  ignoredBody: u32,
}

fn sees(sight: QueryFilter, collider: Collider) -> bool {
  if collider.body == sight.ignoredBody || ((collider.flags & SENSOR) != 0 && sight.seesSensors == 0) { return false; }
  return sight.isFiltered == 0 || passesFilter(collider, sight.category, sight.mask, sight.group);
}
