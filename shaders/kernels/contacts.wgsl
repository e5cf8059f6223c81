// What the records of contacts have in both stages.

#import "../broad-phase/pair-list.wgsl"
#import "../common/each.wgsl"
#import "../model/fields.wgsl"
#import "../narrow-phase/contact-list.wgsl"
#import "./bindings.wgsl"

var<storage, read> contacts: Contacts;
var<storage, read> poses: array<Pose>;
var<storage, read> properties: array<BodyProperties>;

// The categories of a pair's two bodies, if it has a solid contact that some kernel wants; or 0. The first also stamps the list.
fn categoriesOf(item: u32, pair: Pair) -> u32 {
  if item == 0 {
    contactRecords.stamp = STAGE_COUNT * plan.tick + argument;
    contactRecords.count = itemCount();
  }
  var categories = 0u;
  if pair.color < GHOST && (pair.flags & DORMANT) == 0 { categories = properties[pair.bodyA].categories | properties[pair.bodyB].categories; }
  return categories & plan.contactMask;
}

// `moved` is how far B's centre of mass has come in this step.
fn recordOf(pair: Pair, contact: Contact, categories: u32, moved: vec2f, approaches: vec2f) -> scree_ContactRecord {
  let isSwapped = i32(properties[pair.bodyA].id - properties[pair.bodyB].id) > 0;
  let start = centerFrom(vec2i(), vec2f(), poses[pair.bodyB]) - moved + plan.unit * unpack2x16float(contact.lead);
  return scree_ContactRecord(
    select(contact.normal, -contact.normal, isSwapped), start + (contact.anchor1 + contact.anchor2) / 2.0,
    select(pair.bodyA, pair.bodyB, isSwapped), select(pair.bodyB, pair.bodyA, isSwapped), categories, 0,
    max(max(approaches.x, approaches.y), 0.0), 0.0, contact.frictions.x, contact.restitution, contact.surfaceSpeed,
  );
}
