// One thread per edit: replaces a body's value of an attribute. The host lists each slot once.
// No twin: the host writes the CPU engine's tables itself.

#import "../common/each.wgsl"

struct AttributeEdits {
  count: u32,
  // Words in a value.
  width: u32,
  // The first of a run of slots. If it is NONE, the slots follow the values.
  firstSlot: u32,
  items: array<u32>,
}

var<storage, read> attributeEdits: AttributeEdits;
var<storage, read_write> attributeWords: array<u32>;

fn itemCount() -> u32 {
  return attributeEdits.count;
}

fn run(item: u32) {
  let width = attributeEdits.width;
  var slot = attributeEdits.firstSlot + item;
  if attributeEdits.firstSlot == NONE { slot = attributeEdits.items[attributeEdits.count * width + item]; }
  // For want of memory, the device may have fewer bodies than the host.
  if slot >= arrayLength(&attributeWords) / width { return; }
  for (var i = 0u; i < width; i++) { attributeWords[slot * width + i] = attributeEdits.items[item * width + i]; }
}
