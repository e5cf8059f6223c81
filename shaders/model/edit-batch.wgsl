// One thread per body of a batch: unpacks its edit and applies it. A batch has each body once, so each has one writer.
// Twin: model/edit-bodies.ts

#import "../common/each.wgsl"
#import "./apply-edit.wgsl"

struct BatchEdit {
  // What the cells of positions are measured from.
  cell: vec2i,
  count: u32,
  parts: u32,
  tick: u32,
  // The batch's ids follow each other. A slot with another id has lost its body.
  firstId: u32,
  // The first of a run of slots, or NONE.
  firstSlot: u32,
  // 1 if a cell takes two words, and 0 if two halves of one.
  hasWideCells: u32,
  itemWords: u32,
  // Each body has, as far as it needs them: a slot, a cell, a vector, and a rotation or a spin.
  items: array<u32>,
}

var<storage, read> batchEdit: BatchEdit;
var<private> cursor: u32;

fn takeWord() -> u32 {
  cursor++;
  return batchEdit.items[cursor - 1];
}

fn takeVector() -> vec2f {
  let x = takeWord();
  return bitcast<vec2f>(vec2u(x, takeWord()));
}

fn itemCount() -> u32 {
  return batchEdit.count;
}

fn run(item: u32) {
  cursor = item * batchEdit.itemWords;
  var edit: BodyEdit;
  edit.parts = batchEdit.parts;
  edit.tick = batchEdit.tick;
  edit.slot = batchEdit.firstSlot + item;
  if batchEdit.firstSlot == NONE { edit.slot = takeWord(); }
  edit.properties = properties[edit.slot];
  edit.point = poses[edit.slot].center;
  if has(edit, EDIT_POSITION) {
    let first = takeWord();
    var cell = vec2u(first & 0xffff, first >> 16);
    if batchEdit.hasWideCells != 0 { cell = vec2u(first, takeWord()); }
    edit.pose.cell = batchEdit.cell + bitcast<vec2i>(cell);
  }
  if has(edit, EDIT_POSITION | EDIT_VELOCITY | EDIT_FORCE | EDIT_IMPULSE) { edit.vector = takeVector(); }
  if has(edit, EDIT_ROTATION) { edit.pose.rotation = takeVector(); }
  if has(edit, EDIT_SPIN) { edit.spin = bitcast<f32>(takeWord()); }
  edit.pose.offset = edit.vector;
  edit.velocity = edit.vector;

  let leastType = select(select(u32(KINEMATIC), u32(STATIC), has(edit, EDIT_POSITION)), u32(DYNAMIC), has(edit, EDIT_FORCE | EDIT_IMPULSE));
  if edit.properties.id == batchEdit.firstId + item && edit.properties.bodyType >= leastType { apply(edit); }
}
