// One thread per contact, after the solve: writes its own record, and brings its own flag MET up to date.
// Twin: kernels/contacts.ts

#import "../common/shrink.wgsl"
#import "../solver/totals.wgsl"
#import "./contacts.wgsl"

var<storage, read_write> pairs: array<Pair>;
var<storage, read> motions: array<Motion>;

fn itemCount() -> u32 {
  return status.manifoldCount;
}

fn run(item: u32) {
  let index = contacts.items[entryIndexOf(item)].pair;
  let pair = pairs[index];
  let categories = categoriesOf(item, pair);
  contactRecords.items[item].categories = 0;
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
      contactRecords.items[item] = record;
    }
  }
  if flags != pair.flags { pairs[index].flags = flags; }
}
