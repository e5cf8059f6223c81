// One thread per collider: writes its own sort key, a size class above a Morton code.

#import "../common/each.wgsl"
#import "../model/fields.wgsl"
#import "./box.wgsl"
#import "./radix-sort/item.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> bounds: array<Bounds>;
var<storage, read_write> sortItems: array<SortItem>;

// Moves bit i of each cell number to bit 2i.
fn spreadBits(cell: vec2u) -> vec2u {
  var bits = cell & vec2u((1u << MORTON_AXIS_BITS) - 1);
  bits = (bits | (bits << vec2u(8))) & vec2u(0x00ff00ff);
  bits = (bits | (bits << vec2u(4))) & vec2u(0x0f0f0f0f);
  bits = (bits | (bits << vec2u(2))) & vec2u(0x33333333);
  return (bits | (bits << vec2u(1))) & vec2u(0x55555555);
}

fn itemCount() -> u32 {
  return plan.colliderCount;
}

fn run(slot: u32) {
  var key = NONE;
  if colliders[slot].vertexCount != 0 {
    let excess = max(colliders[slot].rank >> RANK_SLOT_BITS, plan.typicalSizeCode) - plan.typicalSizeCode;
    let sizeClass = min(3u, excess / SIZE_CLASS_SPAN);
    let bits = spreadBits(bitcast<vec2u>(vec2i(floor(bounds[slot].box.xy * plan.cellsPerMeter))));
    key = (sizeClass << (2 * MORTON_AXIS_BITS)) | (bits.y << 1) | bits.x;
  }
  sortItems[slot] = SortItem(key, slot);
}
