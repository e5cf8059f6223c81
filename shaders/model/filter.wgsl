// Colliders are given by their slots. The kernel declares `colliders`.

#import "./fields.wgsl"

// Whether a collider collides with this filter. A shared group overrules the masks.
fn passesFilter(collider: u32, category: u32, mask: u32, group: i32) -> bool {
  if group != 0 && group == colliders[collider].group { return group > 0; }
  return (colliders[collider].category & mask) != 0 && (colliders[collider].mask & category) != 0;
}

// 0 if two colliders can touch, or else the NEW_ flag of what keeps them apart; see the CPU twin.
fn exclusionOf(a: u32, b: u32) -> u32 {
  if ((colliders[a].flags | colliders[b].flags) & (ON_DYNAMIC_BODY | SENSOR)) == 0 || (colliders[a].flags & colliders[b].flags & ON_STATIC_BODY) != 0 { return NEW_KIND; }
  if !passesFilter(a, colliders[b].category, colliders[b].mask, colliders[b].group) {
    return select(u32(NEW_MASKS), NEW_GROUP, colliders[a].group < 0 && colliders[a].group == colliders[b].group);
  }
  return select(0u, NEW_BODY, colliders[a].body == colliders[b].body || (colliders[a].space != colliders[b].space && min(colliders[a].space, colliders[b].space) != 0));
}

// The NEW_ flags of the respects in which two colliders differ.
fn differencesOf(a: u32, b: u32) -> u32 {
  return select(0u, NEW_BODY, colliders[a].body != colliders[b].body)
    | select(0u, NEW_KIND, ((colliders[a].flags ^ colliders[b].flags) & (ON_DYNAMIC_BODY | ON_STATIC_BODY | SENSOR)) != 0)
    | select(0u, NEW_GROUP, colliders[a].group != colliders[b].group)
    | select(0u, NEW_MASKS, colliders[a].category != colliders[b].category || colliders[a].mask != colliders[b].mask || max(colliders[a].group, 0) != max(colliders[b].group, 0));
}
