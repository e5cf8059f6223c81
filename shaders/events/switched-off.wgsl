// One thread per reported pair whose contact was switched off: flags it as touching if the two met during the step.
// Writes only its own flags.
// Twin: events/contacts.ts

#import "../common/each-entry.wgsl"
#import "./encounter.wgsl"

var<storage, read_write> pairs: array<Pair>;

fn runOnContact(item: u32, place: u32) {
  let index = entryAt(place).pair;
  if (entryAt(place).flags & (REPORTED | SWITCHED_OFF | DORMANT)) == (REPORTED | SWITCHED_OFF) {
    let frame = poses[pairs[index].bodyB];
    let a = pathOf(pairs[index].colliderA, frame, -1.0);
    let b = pathOf(pairs[index].colliderB, frame, -1.0);
    if haveMet(b, a) { pairs[index].flags |= TOUCHING; }
  }
}
