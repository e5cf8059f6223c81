// One thread per body: makes it what kernels have left in its record. `argument` is 1 if the step is over.
// Writes only its own entries, and sets wake flags atomically.

#import "../common/each-body.wgsl"
#import "../model/apply-edit.wgsl"
#import "./bindings.wgsl"
#import "./pose.wgsl"

// A body that is destroyed keeps the motion that it left with, for read-backs.
fn takeOut(body: u32, record: scree_BodyRecord, tick: u32) {
  wake(body, GONE, tick);
  setWakeFlag(islandOfOne(body), tick);
  bodyStates[body].isDoomed = u32(record.fate == LEFT);
  activities[body].deltaPosition = vec3f();
  velocities[body] = vec4f();
  if record.fate == LEFT {
    poses[body] = writtenPose(poses[body], record);
    velocities[body] = vec4f(record.velocity, record.spin, 0.0);
    transforms[body] = vec4f();
  }
}

fn applyRecord(body: u32, record: scree_BodyRecord, tick: u32) {
  var edit: BodyEdit;
  edit.slot = body;
  edit.parts = record.flags & (RECORD_AWAKE - 1) & ~u32(EDIT_FORCE);
  edit.tick = tick;
  edit.properties = properties[body];
  edit.velocity = record.velocity;
  edit.spin = record.spin;
  edit.pose = writtenPose(poses[body], record);
  if (record.flags & EDIT_FORCE) != 0 && edit.properties.bodyType == DYNAMIC {
    bodyStates[body].force = vec3f(record.force, record.torque);
    thaw(body);
  }
  if edit.parts != 0 { apply(edit); }
}

fn run(body: u32) {
  let flags = bodyRecords.items[body].flags;
  if (flags & RECORD_GONE) != 0 {
    takeOut(body, bodyRecords.items[body], plan.tick + argument);
  } else if (flags & (RECORD_AWAKE - 1)) != 0 {
    applyRecord(body, bodyRecords.items[body], plan.tick + argument);
  }
}
