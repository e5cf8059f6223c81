// One thread per collider: writes its own sort key, its space's bucket and a size class above a Morton code.

#import "../common/each-collider.wgsl"
#import "../model/fields.wgsl"
#import "../model/spaces.wgsl"
#import "./box.wgsl"
#import "./radix-sort/item.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> bounds: array<Bounds>;
var<storage, read_write> sortItems: array<SortItem>;

// Interleaves the low 16 bits of a column and a row.
fn mortonCode(cell: vec2u) -> u32 {
  var bits = cell & vec2u(0xffff);
  bits = (bits | (bits << vec2u(8))) & vec2u(0x00ff00ff);
  bits = (bits | (bits << vec2u(4))) & vec2u(0x0f0f0f0f);
  bits = (bits | (bits << vec2u(2))) & vec2u(0x33333333);
  bits = (bits | (bits << vec2u(1))) & vec2u(0x55555555);
  return (bits.y << 1) | bits.x;
}

fn run(slot: u32) {
  var key = vec2u(NONE, (1u << (KEY_BITS - 32)) - 1);
  if colliders[slot].vertexCount != 0 {
    let bucket = bucketOf(colliders[slot].space);
    let sizeCode = (colliders[slot].rank >> RANK_SLOT_BITS) + select(0u, SPACED_RANK_DROP, bucket != 0);
    let excess = max(sizeCode, plan.typicalSizeCode) - plan.typicalSizeCode;
    let sizeClass = min(3u, excess / SIZE_CLASS_SPAN);
    let signedCell = vec2i(floor(bounds[slot].box.xy * plan.cellsPerUnit));
    let cell = bitcast<vec2u>(signedCell) & vec2u((1u << MORTON_AXIS_BITS) - 1);
    key = vec2u(mortonCode(cell), (bucket << (KEY_BITS - 32)) | (sizeClass << (KEY_BITS - 34)) | mortonCode(cell >> vec2u(16)));
  }
  sortItems[slot] = SortItem(key, slot);
}
