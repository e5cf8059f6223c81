// One phase of one joint.
//
// After the first substep, a body's warm start repeats what was done to it in the substep before. But a joint's rows turn
// with its bodies. So each joint notes what its impulses came to, and before an iteration applies the difference to what
// they come to now. In the warm start it has noted nothing, and so applies them all.

import { DISTANCE_JOINT } from "../../model/constants.ts";
import type { Vec2 } from "../../model/math/vec2.ts";
import { applyImpulse, type Motion } from "../motion.ts";
import type { Integer, Plan } from "../plan.ts";
import { add3, scale3, subtract3, vec3, type Vec3 } from "../vectors.ts";
import { applyPair, areSound, couplingOf, directionOf, type JointRow, type Pair } from "./coupling.ts";
import { isMisfit, projectMisfit, yieldToShock } from "./overload.ts";
import { hasAxis, impulsesOf, type Rows, rowsOf, solveRows } from "./rows.ts";

/** What the impulses of the three rows come to on each body. */
const sumOf = ({ first, second }: Rows, { x, y, z }: Vec3): Pair => ({
  a: add3(add3(scale3(first.a, x), scale3(second.a, y)), { x: 0, y: 0, z: -z }),
  b: add3(add3(scale3(first.b, x), scale3(second.b, y)), { x: 0, y: 0, z }),
});

/** For all but hinges and gears. */
export function solveJoint(
  joint: JointRow,
  a: Motion,
  b: Motion,
  turnA: Vec2,
  turnB: Vec2,
  jointType: Integer,
  flags: Integer,
  solves: boolean,
  useBias: boolean,
  plan: Plan,
): void {
  if (!areSound(a, b)) return;
  const now = couplingOf(joint, a, b, turnA, turnB, useBias, plan);
  if (jointType === DISTANCE_JOINT) now.axis = directionOf(now.gap, now.axis);
  const rows = rowsOf(joint, now, jointType);
  const { appliedA, appliedB } = joint;
  let sum = sumOf(rows, impulsesOf(joint, jointType));
  if (solves) {
    applyPair(now, { a: subtract3(sum.a, appliedA), b: subtract3(sum.b, appliedB) });
    yieldToShock(joint, now, hasAxis(jointType), useBias);
    const mend = solveRows(joint, now, rows, jointType, flags, plan);
    if (isMisfit(mend)) projectMisfit(a, b, sumOf(rows, mend));
    const impulses = impulsesOf(joint, jointType);
    sum = sumOf(rows, impulses);
    joint.total = add3(joint.total, vec3(sum.b, impulses.z));
  }
  joint.appliedA = sum.a;
  joint.appliedB = sum.b;
  applyImpulse(a, subtract3(sum.a, appliedA));
  applyImpulse(b, subtract3(sum.b, appliedB));
}
