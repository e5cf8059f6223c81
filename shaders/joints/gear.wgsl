// A gear. It reads only the geometry of its two joints, which no iteration writes.

#import "../math/trig.wgsl"
#import "../solver/motions.wgsl"
#import "./fields.wgsl"
#import { applyGearPart, measureGearSide, solveGear, weighGearParts }

var<storage, read_write> jointRows: array<SolvedJoint>;

struct LoadedGear {
  sums: Gear,
  bodies: vec4u,
  parts: array<vec3f, 4>,
}

fn geometryOf(slot: u32) -> JointRow {
  let own = &jointRows[slot].row;
  var row: JointRow;
  row.armA = (*own).armA;
  row.armB = (*own).armB;
  row.offset = (*own).offset;
  row.axis = (*own).axis;
  return row;
}

fn loadGear(slot: u32) -> LoadedGear {
  var gear: LoadedGear;
  var sums: Gear;
  for (var side = 0u; side < 2; side++) {
    let joint = jointRows[slot].bodies[side];
    let bodies = jointRows[joint].bodies;
    let a = motionOf(bodies.x);
    let b = motionOf(bodies.y);
    var parts: GearSide;
    measureGearSide(
      &parts, &sums, jointRows[slot].row, geometryOf(joint), a, b, rotationOf(a.deltaPosition.z), rotationOf(b.deltaPosition.z),
      jointRows[joint].jointType == REVOLUTE_JOINT, side == 1,
    );
    gear.bodies[2 * side] = bodies.x;
    gear.bodies[2 * side + 1] = bodies.y;
    gear.parts[2 * side] = parts.a;
    gear.parts[2 * side + 1] = parts.b;
  }
  gear.sums = sums;
  return gear;
}

fn runGear(slot: u32, phase: u32) {
  var gear = loadGear(slot);
  var sums = gear.sums;
  var row = jointRows[slot].row;
  for (var i = 0u; i < 4; i++) {
    for (var j = 0u; j < 4; j++) {
      if gear.bodies[j] == gear.bodies[i] { weighGearParts(&sums, motionOf(gear.bodies[i]), gear.parts[i], gear.parts[j], i == j); }
    }
  }
  if !solveGear(&row, &sums, gear.parts[3], phase != WARM_START_PHASE, phase == BIASED_PHASE) { return; }
  jointRows[slot].row.hold = row.hold;
  jointRows[slot].row.total = row.total;
  for (var i = 0u; i < 4; i++) {
    var motion = motionOf(gear.bodies[i]);
    applyGearPart(&motion, gear.parts[i], sums);
    if motion.inverseMass != 0.0 { setVelocity(gear.bodies[i], motion.velocity, motion.inverseMass); }
  }
}
