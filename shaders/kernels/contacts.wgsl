// What the records of contacts have in both stages.

#import "../common/each.wgsl"
#import "../model/fields.wgsl"
#import "../narrow-phase/contact-list.wgsl"
#import "./bindings.wgsl"

var<storage, read> contacts: Contacts;
var<storage, read> poses: array<Pose>;
var<storage, read> properties: array<BodyProperties>;

// The categories of a pair's two bodies, if it has a solid contact that some kernel wants; or 0. The first also stamps the list.
fn categoriesOf(item: u32, place: u32) -> u32 {
  if item == 0 {
    contactRecords.stamp = STAGE_COUNT * plan.tick + argument;
    contactRecords.count = itemCount();
  }
  var categories = 0u;
  if isSolved(place) { categories = properties[entryAt(place).bodyA].categories | properties[entryAt(place).bodyB].categories; }
  return categories & plan.contactMask;
}

// `moved` is how far B's centre of mass has come in this step.
fn recordOf(entry: Entry, contact: Contact, categories: u32, moved: vec2f, approaches: vec2f) -> scree_ContactRecord {
  let isSwapped = i32(properties[entry.bodyA].id - properties[entry.bodyB].id) > 0;
  let start = centerFrom(vec2i(), vec2f(), poses[entry.bodyB]) - moved + plan.unit * unpack2x16float(contact.extras.lead);
  return scree_ContactRecord(
    select(contact.normal, -contact.normal, isSwapped), start + (contact.anchors.xy + contact.anchors.zw) / 2.0,
    select(entry.bodyA, entry.bodyB, isSwapped), select(entry.bodyB, entry.bodyA, isSwapped), categories, 0,
    max(max(approaches.x, approaches.y), 0.0), 0.0, contact.frictions.x, contact.extras.restitution, contact.extras.surfaceSpeed,
  );
}
