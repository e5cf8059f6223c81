// One thread per particle: in round `argument`, picks the nearest of those that it may be tied to, as many as it has room for.
// They are sorted, so the order in which it meets them does not matter. Writes only its own picks, and reads no other's.
// Twin: particles/ties.ts

#import "../neighbours.wgsl"
#import "./marks.wgsl"

// A key is a rank of distance above the bits of a slot.
const SLOT_BITS = 24u;

var<private> ownSlot: u32;
var<private> own: Picks;
var<private> keys: array<u32, MAX_BONDS>;

fn roomOf(slot: u32) -> u32 {
  var room = 0u;
  for (var i = 0u; i < MAX_BONDS; i++) { room += u32(!isTied(bonds[slot][i])); }
  return room;
}

fn isTiedTo(other: u32) -> bool {
  var found = false;
  for (var i = 0u; i < MAX_BONDS; i++) { found = found || bonds[ownSlot][i].other == other + 1; }
  return found;
}

fn consider(other: u32, weight: f32) {
  let key = (u32(round((1.0 - weight) * TIE_RANKS)) << SLOT_BITS) | other;
  var at = own.count;
  if (at == MAX_BONDS && key > keys[MAX_BONDS - 1]) || isTiedTo(other) || roomOf(other) == 0 { return; }
  for (; at > 0 && key < keys[max(at, 1) - 1]; at--) {
    if at < MAX_BONDS { keys[at] = keys[at - 1]; }
  }
  keys[at] = key;
  own.count = min(own.count + 1, MAX_BONDS);
}

fn meet(other: u32, weight: f32, normal: vec2f) {
  let either = particles[ownSlot].flags | particles[other].flags;
  let both = particles[ownSlot].flags & particles[other].flags;
  let reacts = ((marks[ownSlot] | marks[other]) & MARK_REACTIVE) != 0;
  let sides = vec2u(sideOf(ownSlot), sideOf(other));
  let isJoined = all(sides != vec2u()) && sides.x != sides.y && extras[ownSlot].group == extras[other].group;
  if (reacts || isJoined) && ((either & (SPRING | ELASTIC)) | (both & BARRIER)) != 0 { consider(other, weight); }
}

fn run(slot: u32) {
  own = Picks();
  // One that had nothing to pick in the round before has nothing now.
  if particles[slot].flags != 0 && (argument == 0 || picks[slot].count > 0) {
    ownSlot = slot;
    meetNeighbours(slot, false);
    own.count = min(own.count, roomOf(slot));
    for (var i = 0u; i < own.count; i++) { own.slots[i] = keys[i] & ((1u << SLOT_BITS) - 1); }
  }
  picks[slot] = own;
}
