// One thread per body: calls the program's `each`, and notes what that has changed in the body's own record and attributes.
// The host defines `scree_storeAttributes`.
// Twin: kernels/apply-bodies.ts

#import "./common.wgsl"

var<private> body: scree_Body;

fn scree_itemCount() -> u32 {
  return select(0u, scree_bodies.count, scree_bodies.stamp == scree_run.stamp);
}

fn scree_changesOf(record: scree_BodyRecord) -> u32 {
  return select(0u, EDIT_POSITION | EDIT_WAKE, any(body.position != record.position))
    | select(0u, EDIT_ROTATION | EDIT_WAKE, body.angle != record.angle)
    | select(0u, EDIT_VELOCITY | EDIT_SPIN, any(body.velocity != record.velocity) || body.angularVelocity != record.spin)
    | select(0u, EDIT_FORCE, any(body.force != record.force) || body.torque != record.torque);
}

fn scree_takenOut(before: scree_BodyRecord) -> scree_BodyRecord {
  var record = before;
  record.flags = RECORD_GONE | (before.flags & EDIT_ROTATION);
  record.fate = select(u32(RAN_AWAY), u32(LEFT), body.destroy);
  record.fateAt = scree_run.tick;
  return record;
}

fn scree_changed(before: scree_BodyRecord) -> scree_BodyRecord {
  var record = before;
  let isSound = scree_isWithin(vec3f(body.position, body.angle), f32(MAX_COORDINATE))
    && scree_isWithin(vec3f(body.velocity, body.angularVelocity), f32(MAX_COORDINATE))
    && scree_isWithin(vec3f(body.force, body.torque), MAX_FORCE);
  if !isSound { return scree_takenOut(before); }

  let changes = scree_changesOf(before);
  record.flags |= changes;
  record.position = body.position;
  if (changes & EDIT_ROTATION) != 0 { record.angle = body.angle - 6.283185307 * round(body.angle / 6.283185307); }
  record.velocity = body.velocity;
  record.spin = body.angularVelocity;
  record.force = body.force;
  record.torque = body.torque;
  if body.destroy { return scree_takenOut(record); }

  let wasAwake = (before.flags & RECORD_AWAKE) != 0;
  if (before.flags & RECORD_ASLEEP) != 0 && (wasAwake || body.awake || changes != 0) {
    record.flags = (record.flags & ~u32(RECORD_ASLEEP | EDIT_SLEEP)) | RECORD_AWAKE | EDIT_WAKE;
  }
  if wasAwake && !body.awake && scree_run.allowsSleep != 0 && (before.flags & RECORD_MAY_SLEEP) != 0 {
    record.flags = (record.flags & ~u32(RECORD_AWAKE)) | RECORD_ASLEEP | EDIT_SLEEP | EDIT_VELOCITY | EDIT_SPIN | EDIT_FORCE;
    record.velocity = vec2f();
    record.spin = 0.0;
    record.force = vec2f();
    record.torque = 0.0;
  }
  return record;
}

fn scree_runOn(index: u32) {
  if (scree_bodies.items[index].flags & scree_run.wanted) != 0 && (scree_bodies.items[index].categories & scree_run.mask) != 0 {
    body = scree_bodyAt(index);
    scree_seed = scree_scramble(scree_run.seed + index);
    each();
    scree_storeAttributes(index);
    scree_bodies.items[index] = scree_changed(scree_bodies.items[index]);
  }
}
