// One thread per edit: replaces a collider, and sets its bit atomically. The host lists each slot once.
// No twin: the host writes the CPU engine's tables itself.

#import "../broad-phase/box.wgsl"
#import "../broad-phase/edited.wgsl"
#import "../common/each.wgsl"
#import "./body-states.wgsl"
#import "./fields.wgsl"

struct ColliderEdit {
  slot: u32,
  // Its place among its body's colliders; see `Bounds`.
  nextCollider: u32,
  isFirst: u32,
  collider: Collider,
}

struct ColliderEdits {
  count: u32,
  items: array<ColliderEdit>,
}

var<storage, read> colliderEdits: ColliderEdits;
var<storage, read_write> colliders: array<Collider>;
var<storage, read_write> bounds: array<Bounds>;

fn itemCount() -> u32 {
  return colliderEdits.count;
}

fn run(item: u32) {
  let edit = colliderEdits.items[item];
  // For want of memory, the device may have fewer rows than the host.
  if edit.slot >= arrayLength(&colliders) { return; }
  colliders[edit.slot] = edit.collider;
  bounds[edit.slot].nextCollider = edit.nextCollider;
  if edit.isFirst != 0 { bodyStates[edit.collider.body].firstCollider = edit.slot + 1; }
  if atomicOr(&editedColliders.words[edit.slot / 32].bits, 1u << (edit.slot % 32)) == 0 {
    editedColliders.words[atomicAdd(&editedColliders.count, 1u)].listed = edit.slot / 32;
  }
}
