// One thread per contact: hands what kernels have written in its record to the solver. Writes only its own contact and
// entry of those that are switched off, which it pushes onto its bucket atomically.
// Twin: kernels/contacts.ts

#import "../continuous/switched-off.wgsl"
#import "../narrow-phase/each-found.wgsl"
#import "../narrow-phase/write-contact.wgsl"
#import "./bindings.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read_write> contacts: Contacts;

fn runOnContact(item: u32, place: u32) {
  if contactRecords.items[item].categories == 0 { return; }
  let record = contactRecords.items[item];
  let index = entryAt(place).pair;
  var contact = contactAt(place);
  if record.friction != contact.frictions.x { contact.frictions = vec2f(record.friction); }
  contact.extras.restitution = record.restitution;
  contact.extras.surfaceSpeed = record.surfaceSpeed;
  let isOff = (record.flags & CONTACT_OFF) != 0;
  setFlagsAt(place, entryAt(place).flags | storeContact(place, contact) | select(0u, SWITCHED_OFF, isOff));
  if isOff {
    recolor(place, GHOST);
    let slots = inOrder(pairs[index].colliderA, pairs[index].colliderB);
    addToFilter(plan.jointCount + item, slots, offBucket(slots, itemCount()));
  }
}
