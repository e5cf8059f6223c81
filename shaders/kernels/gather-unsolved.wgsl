// One thread per contact, before the solve: writes its own record, and empties its own bucket of contacts that are switched off.
// Twin: kernels/contacts.ts

#import "../continuous/switched-off.wgsl"
#import "../narrow-phase/each-found.wgsl"
#import "../solver/state.wgsl"
#import "./contacts.wgsl"

var<storage, read> velocities: array<vec4f>;

fn velocityOf(body: u32) -> vec3f {
  return velocities[body].xyz * properties[body].timeScale;
}

fn runOnContact(item: u32, place: u32) {
  atomicStore(&jointFilter[plan.jointCount + item].first, 0u);
  let entry = entryAt(place);
  let categories = categoriesOf(item, place);
  contactRecords.items[item].categories = categories;
  if categories != 0 {
    let contact = contactAt(place);
    let armsB = armsOf(contact);
    let armsA = armsB + cross2(contact.centerOffset, contact.normal);
    let speeds = rowSpeeds(contact.normal, vec3f(armsA, 0.0), vec3f(armsB, 0.0), velocityOf(entry.bodyA), velocityOf(entry.bodyB)).xy;
    contactRecords.items[item] = recordOf(entry, contact, categories, vec2f(), -speeds);
  }
}
