// One thread per contact, after the solve: writes its own record, and brings its own flag MET up to date.
// Twin: kernels/contacts.ts

#import "../common/each-entry.wgsl"
#import "../common/shrink.wgsl"
#import "../solver/totals.wgsl"
#import "./contacts.wgsl"

var<storage, read_write> pairs: array<Pair>;
var<storage, read> motions: array<Motion>;

fn runOnContact(item: u32, place: u32) {
  let entry = entryAt(place);
  let categories = categoriesOf(item, place);
  contactRecords.items[item].categories = 0;
  var met = select(0u, entry.flags & MET, (entry.flags & DORMANT) != 0);
  if isSolved(place) {
    let impulse = normalTotalAt(place);
    let contact = contactAt(place);
    let isPushed = isPush(impulse, motions[entry.bodyA], motions[entry.bodyB], plan.unit * speedScaleOf(entry.flags));
    if isPushed || any(contact.separations < vec2f(SLOP * unitOf(entry.flags))) { met = MET; }
    if met != 0 && categories != 0 {
      var record = recordOf(entry, contact, categories, motions[entry.bodyB].deltaPosition.xy, coldData[indexAt(place)].approaches);
      record.impulse = impulse;
      record.flags = select(u32(CONTACT_BEGAN), 0u, (entry.flags & MET) != 0);
      contactRecords.items[item] = record;
    }
  }
  if met != (entry.flags & MET) { pairs[entry.pair].flags ^= MET; }
}
