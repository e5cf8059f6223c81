// A contact after the solve, which a program can only read.

#import "./contact.wgsl"

struct scree_Contact {
  normal: vec2f,
  point: vec2f,
  approachSpeed: f32,
  impulse: f32,
  began: bool,
}

fn scree_show(record: scree_ContactRecord) -> scree_Contact {
  return scree_Contact(record.normal, record.point, record.approachSpeed, record.impulse, (record.flags & CONTACT_BEGAN) != 0);
}

fn scree_keep(index: u32) {
}
