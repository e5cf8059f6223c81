#import "./fields.wgsl"

// Whether a collider collides with this filter. A shared group overrules the masks.
fn passesFilter(collider: Collider, category: u32, mask: u32, group: i32) -> bool {
  if group != 0 && group == collider.group { return group > 0; }
  return (collider.category & mask) != 0 && (collider.mask & category) != 0;
}

// Whether two colliders can touch. Solid ones need a dynamic body between them.
fn mayMeet(a: Collider, b: Collider) -> bool {
  if a.body == b.body || ((a.flags | b.flags) & (ON_DYNAMIC_BODY | SENSOR)) == 0 { return false; }
  return (a.flags & b.flags & ON_STATIC_BODY) == 0 && passesFilter(a, b.category, b.mask, b.group);
}
