// The kernel declares `colliders` and `pairs`.

#import "../model/fields.wgsl"
#import "../common/step.wgsl"

// Of the slots of a pair's colliders, or in a copy of their originals.
fn hashOfPair(index: u32, salt: u32) -> u32 {
  var slots = vec2u(pairs[index].colliderA, pairs[index].colliderB);
  if plan.hasSpaces != 0 { slots -= vec2u(colliders[slots.x].copyOffset, colliders[slots.y].copyOffset); }
  var hash = (slots.x * 0x9e3779b1) ^ ((slots.y + salt) * 0x85ebca77);
  hash = (hash ^ (hash >> 15)) * 0x2c1b3c6d;
  return (hash ^ (hash >> 13)) * 0x297a2d39;
}
