#import "./fields.wgsl"

// Whether a collider collides with this filter. A shared group overrules the masks.
fn passesFilter(collider: Collider, category: u32, mask: u32, group: i32) -> bool {
  if group != 0 && group == collider.group { return group > 0; }
  return (collider.category & mask) != 0 && (collider.mask & category) != 0;
}

// 0 if two colliders can touch, or else the NEW_ flag of what keeps them apart; see the CPU twin.
fn exclusionOf(a: Collider, b: Collider) -> u32 {
  if ((a.flags | b.flags) & (ON_DYNAMIC_BODY | SENSOR)) == 0 || (a.flags & b.flags & ON_STATIC_BODY) != 0 { return NEW_KIND; }
  if !passesFilter(a, b.category, b.mask, b.group) {
    return select(u32(NEW_MASKS), NEW_GROUP, a.group < 0 && a.group == b.group);
  }
  return select(0u, NEW_BODY, a.body == b.body || (a.space != b.space && min(a.space, b.space) != 0));
}

// The NEW_ flags of the respects in which two colliders differ.
fn differencesOf(a: Collider, b: Collider) -> u32 {
  return select(0u, NEW_BODY, a.body != b.body)
    | select(0u, NEW_KIND, ((a.flags ^ b.flags) & (ON_DYNAMIC_BODY | ON_STATIC_BODY | SENSOR)) != 0)
    | select(0u, NEW_GROUP, a.group != b.group)
    | select(0u, NEW_MASKS, a.category != b.category || a.mask != b.mask || max(a.group, 0) != max(b.group, 0));
}
