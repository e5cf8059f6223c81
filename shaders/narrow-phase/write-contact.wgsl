// Writes to the list of contacts. The kernel declares `contacts`.

#import "./contact-list.wgsl"

fn setFlagsAt(place: u32, flags: u32) {
  contacts.tiles[place / TILE].entries[place % TILE].flags = flags;
}

fn setColorAt(place: u32, color: u32, index: u32) {
  contacts.tiles[place / TILE].colors[place % TILE] = color | (index << COLOR_BITS);
}

fn recolor(place: u32, color: u32) {
  setColorAt(place, color, indexAt(place));
}

// Returns the flags that describe it.
fn storeContact(place: u32, contact: Contact) -> u32 {
  contacts.tiles[place / TILE].planes[place % TILE] = vec4f(contact.normal, contact.separations);
  contacts.tiles[place / TILE].anchors[place % TILE] = contact.anchors;
  contacts.tiles[place / TILE].offsets[place % TILE] = vec4f(contact.centerOffset, contact.frictions);
  contacts.tiles[place / TILE].extras[place % TILE] = contact.extras;
  return select(0u, HAS_TWO_POINTS, contact.extras.features >> 16 != NO_FEATURE)
    | select(0u, HAS_EXTRAS, (contact.extras.restitution != 0.0) | (contact.extras.surfaceSpeed != 0.0));
}
