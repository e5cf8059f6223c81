// One thread per edit: replaces a joint. A new one starts afresh. The host lists each slot once.
// No twin: the host writes the CPU engine's tables itself.

#import "../common/each.wgsl"
#import "../joints/fields.wgsl"

struct JointEdit {
  slot: u32,
  joint: Joint,
}

struct JointEdits {
  count: u32,
  items: array<JointEdit>,
}

var<storage, read> jointEdits: JointEdits;
var<storage, read_write> joints: array<Joint>;
var<storage, read_write> jointReadings: array<JointReading>;
var<storage, read_write> jointRows: array<JointRow>;

fn itemCount() -> u32 {
  return jointEdits.count;
}

fn run(item: u32) {
  let slot = jointEdits.items[item].slot;
  let own = jointEdits.items[item].joint;
  let isNew = own.id != joints[slot].id;
  if isNew { jointReadings[slot] = JointReading(vec3f(), 0.0, 0.0, 0, own.id, 0); }
  if isNew || own.jointType != joints[slot].jointType { jointRows[slot] = JointRow(); }
  joints[slot] = own;
}
