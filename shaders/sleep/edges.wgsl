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
var<storage, read> properties: array<BodyProperties>;
var<storage, read> activities: array<Activity>;
var<storage, read> pairs: array<Pair>;

fn itemCount() -> u32 {
  return markOf(MAY_REST) * status.manifoldCount;
}

fn run(item: u32) {
  let place = entryIndexOf(item);
  let entry = entryAt(place);
  if (entry.flags & (RESTED | DORMANT)) == RESTED {
    let response = properties[entry.bodyA].inverseMass + properties[entry.bodyB].inverseMass;
    let body = select(entry.bodyB, entry.bodyA, activities[entry.bodyA].island == RESTING);
    let ringing = properties[body].sleepThreshold / response;
    var rest = restOf(entry.pair);
    if addStrain(&rest, carriedOf(pairs[entry.pair].impulses), colorAt(place) < GHOST, ringing, plan.relieves != 0) {
      atomicStore(&bodyStates[body].warmth, OVERLOADED);
      markDue(body, true);
    }
    storeRest(entry.pair, rest);
  }
}
