// A gear; the CPU twin gives the equation. It reads only the geometry of its two joints, which no iteration writes.

#import "../math/finite.wgsl"
#import "./coupling.wgsl"

struct Gear {
  bodies: vec4u,
  // Each body's part of its row.
  parts: array<vec3f, 4>,
  error: f32,
}

fn loadGear(slot: u32) -> Gear {
  var gear: Gear;
  gear.error = jointRows[slot].angle;
  for (var side = 0u; side < 2; side++) {
    loadGeometry(jointRows[slot].bodies[side]);
    var row = angleRow();
    var start = joint.angle;
    if joint.jointType == REVOLUTE_JOINT {
      // Only the turn since the step began counts, and a large angle would round it.
      row.coordinate = motionOf(joint.bodies.y).deltaPosition.z - motionOf(joint.bodies.x).deltaPosition.z;
      start = 0.0;
    } else {
      row = slideRow(now.axis);
      start = dot(joint.offset + (joint.armB - joint.armA), joint.axis);
    }
    let scale = select(1.0, jointRows[slot].speed, side == 1);
    gear.error += scale * (row.coordinate - start);
    gear.bodies[2 * side] = joint.bodies.x;
    gear.bodies[2 * side + 1] = joint.bodies.y;
    gear.parts[2 * side] = scale * row.a;
    gear.parts[2 * side + 1] = scale * row.b;
  }
  return gear;
}

// Applies the gear's impulse; or if `solves`, finds a new one and applies the change.
fn applyGear(slot: u32, solves: bool) {
  var gear = loadGear(slot);
  var speed = 0.0;
  var response = 0.0;
  for (var i = 0u; i < 4; i++) {
    let motion = motionOf(gear.bodies[i]);
    speed += dot(gear.parts[i], motion.velocity);
    for (var j = 0u; j < 4; j++) {
      if gear.bodies[j] == gear.bodies[i] { response += dot(responseOf(motion, 1.0) * gear.parts[i], gear.parts[j]); }
    }
  }
  if response <= 0.0 || !isInRange(vec3f(speed + gear.error)) { return; }
  let former = jointRows[slot].hold.x;
  let impulse = select(former, rigid.massScale * (former - (speed + rigid.biasRate * gear.error) / response), solves);
  jointRows[slot].hold.x = impulse;
  for (var i = 0u; i < 4; i++) {
    let body = gear.bodies[i];
    let motion = motionOf(body);
    if motion.inverseMass == 0.0 { continue; }
    let change = responseOf(motion, 1.0) * gear.parts[i] * select(former, impulse - former, solves);
    setVelocity(body, motion.velocity + change, motion.inverseMass);
  }
  // A rack takes a force, and a wheel a torque.
  let onB = gear.parts[3];
  if solves { jointRows[slot].total += impulse * select(vec3f(onB.xy, 0.0), onB, all(onB.xy == vec2f())); }
}
