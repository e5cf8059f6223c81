// One thread per edit: replaces a joint. A new one starts afresh. The host lists each slot once.
// No twin: the host writes the CPU engine's tables itself.

#import "../common/each.wgsl"
#import "../joints/fields.wgsl"

struct JointEdit {
  joint: Joint,
  slot: u32,
  // EDIT_MOTOR and EDIT_RESTART.
  parts: u32,
  // What it restarts from; see `JointReading`.
  angle: f32,
  turns: i32,
}

struct JointEdits {
  count: u32,
  items: array<JointEdit>,
}

var<storage, read> jointEdits: JointEdits;
var<storage, read_write> joints: array<Joint>;
var<storage, read_write> jointReadings: array<JointReading>;
var<storage, read_write> jointRows: array<SolvedJoint>;

fn itemCount() -> u32 {
  return jointEdits.count;
}

fn run(item: u32) {
  let edit = jointEdits.items[item];
  let slot = edit.slot;
  if slot >= arrayLength(&joints) { return; }
  var own = edit.joint;
  let restarts = (edit.parts & EDIT_RESTART) != 0;
  let isNew = restarts || own.id != joints[slot].id;
  if isNew { jointReadings[slot] = JointReading(vec3f(), 0.0, select(0.0, edit.angle, restarts), select(0, edit.turns, restarts), own.id, 0); }
  if isNew || own.jointType != joints[slot].jointType { jointRows[slot] = SolvedJoint(); }
  if (own.flags & HAS_MOTOR) != 0 && (edit.parts & EDIT_MOTOR) == 0 { own.speed = joints[slot].speed; }
  joints[slot] = own;
}
