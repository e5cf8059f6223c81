// A contact before the solve. What a program writes goes to its own record.

#import "./contact.wgsl"

struct scree_Contact {
  normal: vec2f,
  point: vec2f,
  approachSpeed: f32,
  enabled: bool,
  friction: f32,
  restitution: f32,
  surfaceSpeed: f32,
}

fn scree_show(record: scree_ContactRecord) -> scree_Contact {
  return scree_Contact(record.normal, record.point, record.approachSpeed, true, record.friction, record.restitution, record.surfaceSpeed);
}

// A value that is no number leaves the former one.
fn scree_held(value: f32, former: f32, least: f32, most: f32) -> f32 {
  return select(former, clamp(value, least, most), scree_isWithin(vec3f(value), 3.4028234e38));
}

fn scree_keep(index: u32) {
  let record = &scree_contacts.items[index];
  (*record).friction = scree_held(contact.friction, (*record).friction, 0.0, f32(MAX_MAGNITUDE));
  (*record).restitution = scree_held(contact.restitution, (*record).restitution, 0.0, f32(MAX_RESTITUTION));
  (*record).surfaceSpeed = scree_held(contact.surfaceSpeed, (*record).surfaceSpeed, -f32(MAX_MAGNITUDE), f32(MAX_MAGNITUDE));
  if !contact.enabled { (*record).flags = CONTACT_OFF; }
}
