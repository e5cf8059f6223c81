// One phase of one joint. It writes its own impulses, and the motions of its dynamic bodies.

#import "../math/finite.wgsl"
#import "./gear.wgsl"
#import { solveHinge, solveJoint }

// A gear may be reading the geometry, so only what an iteration changes is written. That is less for a hinge.
fn storeJoint(slot: u32, row: JointRow, isHinge: bool) {
  let own = &jointRows[slot].row;
  (*own).appliedA.z = row.appliedA.z;
  (*own).appliedB.z = row.appliedB.z;
  (*own).limitTotal = row.limitTotal;
  (*own).total = row.total;
  (*own).twist = row.twist;
  (*own).hold = row.hold;
  (*own).spring = row.spring;
  (*own).motor = row.motor;
  (*own).atLower = row.atLower;
  (*own).atUpper = row.atUpper;
  if !isHinge {
    (*own).appliedA = row.appliedA;
    (*own).appliedB = row.appliedB;
    (*own).paidOut = row.paidOut;
  }
}

fn runJoint(slot: u32, phase: u32) {
  let jointType = jointRows[slot].jointType;
  let flags = jointRows[slot].flags;
  let bodies = jointRows[slot].bodies;
  if jointType == GEAR_JOINT {
    runGear(slot, phase);
  } else {
    var a = Motion();
    if bodies.x != NONE { a = motionOf(bodies.x); }
    var b = motionOf(bodies.y);
    let formerA = a;
    let formerB = b;
    var row: JointRow;
    let turnA = rotationOf(a.deltaPosition.z);
    let turnB = rotationOf(b.deltaPosition.z);
    let isSound = isInRange(a.velocity + b.velocity);
    if (flags & IS_HINGED) != 0 {
      // Read in each arm, the row is read only as far as that needs it.
      row = jointRows[slot].row;
      solveHinge(&row, &a, &b, turnA, turnB, flags, phase != WARM_START_PHASE, phase == BIASED_PHASE);
      if isSound { storeJoint(slot, row, true); }
    } else {
      row = jointRows[slot].row;
      solveJoint(&row, &a, &b, turnA, turnB, jointType, flags, phase != WARM_START_PHASE, phase == BIASED_PHASE);
      if isSound { storeJoint(slot, row, false); }
    }
    if isSound {
      storeMotion(bodies.x, formerA, a);
      storeMotion(bodies.y, formerB, b);
    }
  }
}
