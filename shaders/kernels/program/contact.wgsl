// One thread per pair: calls the program's `each`. It only reads the bodies' records, and counts and adds atomically.
// Each stage defines `scree_show` and `scree_keep`.
// Twin: kernels/kernel.ts

#import "./common.wgsl"

var<private> bodyA: scree_Body;
var<private> bodyB: scree_Body;
var<private> contact: scree_Contact;

fn scree_itemCount() -> u32 {
  return select(0u, scree_contacts.count, scree_contacts.stamp == scree_run.stamp);
}

fn scree_runOn(index: u32) {
  if (scree_contacts.items[index].categories & scree_run.mask) != 0 && (scree_contacts.items[index].flags & CONTACT_OFF) == 0 {
    let record = scree_contacts.items[index];
    bodyA = scree_bodyAt(record.bodyA);
    bodyB = scree_bodyAt(record.bodyB);
    contact = scree_show(record);
    scree_seed = scree_scramble(scree_scramble(scree_run.seed + record.bodyA) + record.bodyB);
    each();
    scree_keep(index);
  }
}
