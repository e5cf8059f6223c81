// One thread per contact: hands what kernels have written in its record to the solver. Writes only its own pair, contact and
// entry of those that are switched off, which it pushes onto its bucket atomically.
// Twin: kernels/contacts.ts

#import "../broad-phase/pair-list.wgsl"
#import "../continuous/switched-off.wgsl"
#import "../narrow-phase/each-found.wgsl"
#import "./bindings.wgsl"

var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> contacts: Contacts;

fn run(item: u32) {
  if contactRecords.items[item].categories == 0 { return; }
  let record = contactRecords.items[item];
  let contact = &contacts.items[contactIndexOf(item, contacts.plainCount)];
  let index = (*contact).pair;
  if record.friction != (*contact).frictions.x { (*contact).frictions = vec2f(record.friction); }
  (*contact).restitution = record.restitution;
  (*contact).surfaceSpeed = record.surfaceSpeed;
  if (record.flags & CONTACT_OFF) != 0 {
    pairs[index].color = GHOST;
    pairs[index].flags |= SWITCHED_OFF;
    let slots = inOrder(pairs[index].colliderA, pairs[index].colliderB);
    addToFilter(plan.jointCount + item, slots, offBucket(slots, itemCount()));
  }
}
