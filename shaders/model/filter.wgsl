#import "./fields.wgsl"

// Whether a collider collides with this filter. A shared group overrules the masks.
fn passesFilter(collider: Collider, category: u32, mask: u32, group: i32) -> bool {
  if group != 0 && group == collider.group { return group > 0; }
  return (collider.category & mask) != 0 && (collider.mask & category) != 0;
}
