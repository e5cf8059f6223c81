// One thread per contact of a resting body, after the solve: counts its own strain. If that is too much, it has the body thaw in the
// next step, atomically and all alike.

#import "../common/each.wgsl"
#import "../model/body-states.wgsl"
#import "../model/fields.wgsl"
#import "../narrow-phase/contact-list.wgsl"
#import "../solver/state.wgsl"
#import "./rest.wgsl"
#import { addStrain }

var<storage, read> contacts: Contacts;
var<storage, read> impulses: array<Impulses>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read> activities: array<Activity>;
var<storage, read_write> pairs: array<Pair>;

fn itemCount() -> u32 {
  return markOf(MAY_REST) * status.manifoldCount;
}

fn run(item: u32) {
  let index = contacts.items[entryIndexOf(item)].pair;
  if (pairs[index].flags & (RESTED | DORMANT)) == RESTED {
    let pair = pairs[index];
    let response = properties[pair.bodyA].inverseMass + properties[pair.bodyB].inverseMass;
    let body = select(pair.bodyB, pair.bodyA, activities[pair.bodyA].island == RESTING);
    let ringing = properties[body].sleepThreshold / response;
    var rest = restOf(pair);
    if addStrain(&rest, carriedOf(vectorOf(impulses[pair.constraintIndex])), pair.color < GHOST, ringing, plan.relieves != 0) {
      atomicStore(&bodyStates[body].warmth, OVERLOADED);
      markDue(body, true);
    }
    storeRest(index, rest);
  }
}
