// One thread per pair, after the solve: writes its own record, and brings its own flag MET up to date.
// Twin: kernels/contacts.ts

#import "../common/shrink.wgsl"
#import "../solver/totals.wgsl"
#import "./contacts.wgsl"

var<storage, read_write> pairs: array<Pair>;
var<storage, read> motions: array<Motion>;

fn run(index: u32) {
  let pair = pairs[index];
  let categories = categoriesOf(index, pair);
  contactRecords.items[index].categories = 0;
  var flags = pair.flags & ~select(u32(MET), 0u, (pair.flags & DORMANT) != 0);
  if pair.color < GHOST && (pair.flags & DORMANT) == 0 {
    let impulse = normalTotalOf(pair);
    let isPushed = isPush(impulse, motions[pair.bodyA], motions[pair.bodyB], plan.unit * speedScaleOf(flags));
    if isPushed || any(contacts.items[pair.contact].separations < vec2f(SLOP * unitOf(flags))) { flags |= MET; }
    if (flags & MET) != 0 && categories != 0 {
      let moved = motions[pair.bodyB].deltaPosition.xy;
      var record = recordOf(pair, contacts.items[pair.contact], categories, moved, coldData[pair.constraintIndex].approaches);
      record.impulse = impulse;
      record.flags = select(u32(CONTACT_BEGAN), 0u, (pair.flags & MET) != 0);
      contactRecords.items[index] = record;
    }
  }
  if flags != pair.flags { pairs[index].flags = flags; }
}
