// One thread per edit: replaces a collider. The host lists each slot once.
// No twin: the host writes the CPU engine's tables itself.

#import "../common/each.wgsl"
#import "./fields.wgsl"

struct ColliderEdit {
  slot: u32,
  collider: Collider,
}

struct ColliderEdits {
  count: u32,
  items: array<ColliderEdit>,
}

var<storage, read> colliderEdits: ColliderEdits;
var<storage, read_write> colliders: array<Collider>;

fn itemCount() -> u32 {
  return colliderEdits.count;
}

fn run(item: u32) {
  colliders[colliderEdits.items[item].slot] = colliderEdits.items[item].collider;
}
