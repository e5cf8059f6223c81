// One thread per pair: hands what kernels have written in its record to the solver. Writes only its own pair, contact and
// entry of those that are switched off, which it pushes onto its bucket atomically.
// Twin: kernels/contacts.ts

#import "../broad-phase/pair-list.wgsl"
#import "../common/each-pair.wgsl"
#import "../continuous/switched-off.wgsl"
#import "../narrow-phase/contact.wgsl"
#import "./bindings.wgsl"

var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> contacts: Contacts;

fn run(index: u32) {
  if contactRecords.items[index].categories == 0 { return; }
  let record = contactRecords.items[index];
  let contact = &contacts.items[pairs[index].contact];
  if record.friction != (*contact).frictions.x { (*contact).frictions = vec2f(record.friction); }
  (*contact).restitution = record.restitution;
  (*contact).surfaceSpeed = record.surfaceSpeed;
  if (record.flags & CONTACT_OFF) != 0 {
    pairs[index].color = GHOST;
    pairs[index].flags |= SWITCHED_OFF;
    switchOff(index, pairs[index].colliderA, pairs[index].colliderB);
  }
}
