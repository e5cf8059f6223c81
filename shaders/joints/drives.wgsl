// What a joint can do with a row; see the CPU twin.

#import "./coupling.wgsl"

fn hasFlag(flags: u32) -> bool {
  return (joint.flags & flags) != 0;
}

fn lock(row: Row, former: f32) -> f32 {
  return solveRow(row, former, rigid.biasRate * row.coordinate, rigid.massScale, vec2f(-UNBOUNDED, UNBOUNDED));
}

// A linear one is tuned to the bodies' masses alone.
fn spring(row: Row, former: f32, terms: vec2f, isLinear: bool) -> f32 {
  if terms.y == 0.0 { return former; }
  let share = select(1.0, (now.responseA.x + now.responseB.x) / responseOfRow(row), isLinear);
  let bias = terms.x * (row.coordinate - joint.rest);
  return solveRow(row, former, bias, terms.y / (terms.y + share), vec2f(-UNBOUNDED, UNBOUNDED));
}

fn motor(row: Row, most: f32) {
  joint.drives.y = solveRow(row, joint.drives.y, -joint.speed, 1.0, vec2f(-most, most));
}

// `driven` is the impulse of the joint's own drives on this row, to which a limit does not yield.
fn limit(row: Row, driven: f32) {
  let excesses = row.coordinate - joint.bounds;
  let isFree = vec2(excesses.x > 0.0, excesses.y < 0.0);
  let scales = select(vec2f(rigid.massScale), vec2f(1.0), isFree);
  let opposed = vec2f(min(driven, 0.0), max(driven, 0.0));
  let biases = excesses * select(vec2f(rigid.biasRate), vec2f(1.0 / plan.substep), isFree)
    + (1.0 / scales - 1.0) * opposed * responseOfRow(row);
  let least = select(min(-joint.limitTotal, 0.0), 0.0, isFree.x);
  joint.drives.z = solveRow(row, joint.drives.z, biases.x, scales.x, vec2f(least, UNBOUNDED));
  joint.limitTotal += joint.drives.z;
  let most = select(max(-joint.limitTotal, 0.0), 0.0, isFree.y);
  joint.drives.w = solveRow(row, joint.drives.w, biases.y, scales.y, vec2f(-UNBOUNDED, most));
  joint.limitTotal += joint.drives.w;
}

// Those of the spring, the motor and the limit that the joint has and `flags` names.
fn drive(row: Row, flags: u32, mostOfMotor: f32) {
  if hasFlag(flags & HAS_SPRING) { joint.drives.x = spring(row, joint.drives.x, joint.spring, joint.jointType >= DISTANCE_JOINT); }
  if hasFlag(flags & HAS_MOTOR) { motor(row, mostOfMotor); }
  if hasFlag(flags & HAS_LIMIT) { limit(row, joint.drives.x + select(0.0, joint.drives.y, (flags & HAS_MOTOR) != 0)); }
}

const ALL_DRIVES = HAS_SPRING | HAS_MOTOR | HAS_LIMIT;
