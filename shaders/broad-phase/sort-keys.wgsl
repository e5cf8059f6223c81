// One thread per leaf that is to be sorted: writes its own sort key, its space's bucket and a size class above a Morton code.
// The last leaves get the slots that have none yet. An empty one takes a migrant atomically, and empties the leaf that this leaves.

#import "../common/counters.wgsl"
#import "../common/each.wgsl"
#import "../model/fields.wgsl"
#import "./radix-sort/item.wgsl"
#import "./tree/fitting.wgsl"

var<storage, read_write> counters: Counters;
var<storage, read> sortRanks: array<u32>;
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

fn colliderFor(leaf: u32) -> u32 {
  let firstNew = plan.leafCount - plan.newSlotCount;
  var slot = plan.firstNewSlot + leaf - firstNew;
  if leaf < firstNew { slot = select(NONE, nodes[2 * leaf + 1].child, leaf < plan.formerLeafCount); }
  if slot == NONE {
    let place = atomicSub(&counters.migrants, 1) - 1;
    if place >= 0 {
      let left = &nodes[sortRanks[place]];
      slot = (*left).child;
      *left = Node(EMPTY_BOX, 0, withFlags((*left).flags, ALL_NEW), NONE, (*left).escape);
    }
  }
  return slot;
}

fn itemCount() -> u32 {
  return plan.sortCount;
}

fn run(item: u32) {
  let slot = colliderFor(plan.leafCount - plan.sortCount + item);
  var key = vec2u(NONE, (1u << (KEY_BITS - 32)) - 1);
  if slot < plan.colliderCount && colliders[slot].vertexCount != 0 {
    let bucket = bucketOf(colliders[slot].space);
    let sizeCode = (colliders[slot].rank >> RANK_SLOT_BITS) + select(0u, SPACED_RANK_DROP, bucket != 0);
    let excess = max(sizeCode, plan.typicalSizeCode) - plan.typicalSizeCode;
    let sizeClass = min(3u, excess / SIZE_CLASS_SPAN);
    let signedCell = vec2i(floor(bounds[slot].box.xy * plan.cellsPerUnit));
    let cell = bitcast<vec2u>(signedCell) & vec2u((1u << MORTON_AXIS_BITS) - 1);
    key = vec2u(mortonCode(cell), (bucket << (KEY_BITS - 32)) | (sizeClass << (KEY_BITS - 34)) | mortonCode(cell >> vec2u(16)));
  }
  sortItems[item] = SortItem(key.x, key.y, slot);
}
