// Reads the list of contacts. The kernel declares `contacts`.

#import "../broad-phase/pair-list.wgsl"
#import "../common/status.wgsl"
#import "./contact.wgsl"

// The place of an item, once the second checkpoint has counted them from both ends. The list may have grown before the reports are made again.
fn entryIndexOf(item: u32) -> u32 {
  return select(status.contactEnd - 1 - (item - status.plainCount), item, item < status.plainCount);
}

fn entryAt(place: u32) -> Entry {
  return contacts.tiles[place / TILE].entries[place % TILE];
}

fn colorAt(place: u32) -> u32 {
  return contacts.tiles[place / TILE].colors[place % TILE] & COLOR_MASK;
}

// What lies above its colour.
fn indexAt(place: u32) -> u32 {
  return contacts.tiles[place / TILE].colors[place % TILE] >> COLOR_BITS;
}

fn isSolved(place: u32) -> bool {
  return (colorAt(place) < GHOST) & ((entryAt(place).flags & DORMANT) == 0);
}

fn extrasAt(place: u32) -> Extras {
  return contacts.tiles[place / TILE].extras[place % TILE];
}

// Its normal, and then its separations.
fn planeAt(place: u32) -> vec4f {
  return contacts.tiles[place / TILE].planes[place % TILE];
}

// Without its extras.
fn plainContactAt(place: u32) -> Contact {
  let plane = planeAt(place);
  let offset = contacts.tiles[place / TILE].offsets[place % TILE];
  return Contact(plane.xy, plane.zw, contacts.tiles[place / TILE].anchors[place % TILE], offset.xy, offset.zw, Extras());
}

fn contactAt(place: u32) -> Contact {
  var contact = plainContactAt(place);
  contact.extras = extrasAt(place);
  return contact;
}
