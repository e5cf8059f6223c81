// What an edit does to its body, whose entries alone it writes, but for wake flags.

#import "../math/trig.wgsl"
#import "../math/vec2.wgsl"
#import "./wake.wgsl"

struct BodyEdit {
  pose: Pose,
  velocity: vec2f,
  // See `Operands` in the CPU twin.
  vector: vec2f,
  point: vec2f,
  angular: f32,
  spin: f32,
  properties: BodyProperties,
  slot: u32,
  // A set of EDIT_ bits.
  parts: u32,
  // The tick of the step that it comes before.
  tick: u32,
  isFirst: u32,
  // The body's next edit, or 0.
  next: u32,
}

var<storage, read_write> poses: array<Pose>;
var<storage, read_write> velocities: array<vec4f>;
var<storage, read_write> transforms: array<vec4f>;
var<storage, read_write> properties: array<BodyProperties>;

fn has(edit: BodyEdit, parts: u32) -> bool {
  return (edit.parts & parts) != 0;
}

fn apply(edit: BodyEdit) {
  let body = edit.slot;
  // The host has yet to hear that the body left the world.
  if activities[body].island == GONE && !has(edit, EDIT_RESET) { return; }
  let own = edit.properties;
  let isSimulated = own.enabled != 0 && own.bodyType > STATIC;
  if activities[body].island != AWAKE { markDue(body, isSimulated || has(edit, EDIT_POSITION | EDIT_ROTATION | EDIT_MOVE)); }
  thaw(body);
  if has(edit, EDIT_WAKE) { wake(body, select(u32(INERT), u32(AWAKE), isSimulated), edit.tick); }

  var pose = poses[body];
  var velocity = velocities[body].xyz;
  if has(edit, EDIT_PROPERTIES) {
    // The velocity is the centre of mass's. When that moves, the body's material keeps its motion.
    velocity += vec3f(velocity.z * perpendicular(rotate(pose.rotation, edit.pose.center - pose.center)), 0.0);
    pose.center = edit.pose.center;
    properties[body] = own;
  }
  if has(edit, EDIT_POSITION) {
    pose.cell = edit.pose.cell;
    pose.offset = edit.pose.offset;
  }
  if has(edit, EDIT_ROTATION) { pose.rotation = edit.pose.rotation; }
  if has(edit, EDIT_VELOCITY) { velocity = vec3f(edit.velocity, velocity.z); }
  if has(edit, EDIT_SPIN) { velocity.z = edit.spin; }

  if has(edit, EDIT_SLEEP) && activities[body].island == AWAKE {
    activities[body].island = islandOfOne(body);
    velocity = vec3f();
  }
  if has(edit, EDIT_RESET) {
    if !has(edit, EDIT_RESTART) { bodyStates[body].wasAsleep = u32(activities[body].island < LABEL_LIMIT); }
    bodyStates[body].isDoomed = 0;
    atomicStore(&bodyStates[body].warmth, 0);
  }
  if !isSimulated || has(edit, EDIT_SLEEP | EDIT_RESET) {
    bodyStates[body].force = vec3f();
    activities[body].deltaPosition = vec3f();
  }
  if has(edit, EDIT_POSITION | EDIT_ROTATION | EDIT_MOVE) && !has(edit, EDIT_RESET | EDIT_ARRIVE) {
    activities[body].deltaPosition = vec3f();
    if !isSimulated { setWakeFlag(islandOfOne(body), edit.tick); }
  }

  if has(edit, EDIT_AIM) {
    // Its target is the edit's pose.
    if !has(edit, EDIT_TURN_ONLY) { velocity = vec3f(edit.angular * displacement(pose, edit.pose), velocity.z); }
    if any(edit.vector != vec2f()) { velocity.z = edit.angular * angleOf(unrotate(pose.rotation, edit.vector)); }
  } else if has(edit, EDIT_MOVE) {
    let arm = vec2f(pose.cell) - edit.point + pose.offset;
    let inWorld = select(rotate(edit.vector, arm) - arm, edit.point, all(edit.vector == vec2f(1.0, 0.0)));
    pose = shifted(pose, select(rotate(pose.rotation, edit.point), inWorld, has(edit, EDIT_IN_WORLD)));
    pose.rotation = normalize(rotate(pose.rotation, edit.vector));
  } else if own.bodyType == DYNAMIC && activities[body].island == AWAKE {
    let push = vec3f(edit.vector, edit.angular + cross2(rotate(pose.rotation, edit.point - pose.center), edit.vector));
    if has(edit, EDIT_IMPULSE) { velocity += vec3f(own.inverseMass, own.inverseMass, own.inverseInertia) * push; }
    if has(edit, EDIT_FORCE) { bodyStates[body].force += push; }
  }
  poses[body] = pose;
  transforms[body] = transformOf(pose);
  velocities[body] = vec4f(velocity, 0.0);
}
