// One thread per edit. The thread of a body's first edit applies all of that body's edits in order,
// and the others do nothing, so each body has one writer.

#import "../common/each.wgsl"
#import "./apply-edit.wgsl"

struct BodyEdits {
  count: u32,
  items: array<BodyEdit>,
}

var<storage, read> bodyEdits: BodyEdits;

fn itemCount() -> u32 {
  return bodyEdits.count;
}

fn run(first: u32) {
  // For want of memory, the device may have fewer bodies than the host.
  if bodyEdits.items[first].isFirst == 0 || bodyEdits.items[first].slot >= arrayLength(&poses) { return; }
  var index = first;
  loop {
    let edit = bodyEdits.items[index];
    // A body arrives at its target only if the step was taken.
    if !has(edit, EDIT_ARRIVE) || edit.tick == status.ranAt + 1 { apply(edit); }
    index = edit.next;
    if index == 0 { break; }
  }
}
