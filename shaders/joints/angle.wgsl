// Twin: model/joint-angle.ts

#import "../math/trig.wgsl"
#import "../model/fields.wgsl"
#import "./fields.wgsl"

// The fewest whole turns that bring an angle as near to a range as it can come.
fn turnsToward(angle: f32, range: vec2f) -> f32 {
  let margin = max(0.0, FULL_TURN - (range.y - range.x)) / 2.0;
  let turns = ceil(max(vec2f(), vec2f(range.x - angle, angle - range.y) - margin) / FULL_TURN);
  return turns.x - turns.y;
}

// A reading with, of all the angles that its bodies' rotations allow, the nearest to the one that it had.
fn measureAngle(kept: JointReading, own: Joint, a: Pose, b: Pose) -> JointReading {
  if own.jointType == GEAR_JOINT { return kept; }
  var reading = kept;
  let former = select(kept.angle, 0.0, own.jointType == MOTOR_JOINT);
  let error = unrotate(rotate(a.rotation, rotationOf(former + own.referenceAngle)), b.rotation);
  reading.angle = former + angleOf(error);
  let isLimited = own.jointType == REVOLUTE_JOINT && (own.flags & HAS_LIMIT) != 0;
  if abs(reading.angle - former) > EDITED_ANGLE && (isLimited || own.jointType == WELD_JOINT || own.jointType == PRISMATIC_JOINT) {
    reading.turns += i32(turnsToward(wholeAngleOf(reading, own), select(vec2f(), own.bounds, isLimited)));
  }
  return reading;
}

// A motor joint takes the short way round.
fn wholeAngleOf(reading: JointReading, own: Joint) -> f32 {
  return reading.angle + select(FULL_TURN * f32(reading.turns), 0.0, own.jointType == MOTOR_JOINT);
}
