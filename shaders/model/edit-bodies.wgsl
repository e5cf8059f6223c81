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
  if bodyEdits.items[first].isFirst == 0 { return; }
  var index = first;
  loop {
    apply(bodyEdits.items[index]);
    index = bodyEdits.items[index].next;
    if index == 0 { break; }
  }
}
