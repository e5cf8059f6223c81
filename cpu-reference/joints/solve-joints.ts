import {
  DISTANCE_JOINT,
  FRICTION_JOINT,
  GEAR_JOINT,
  MOTOR_JOINT,
  MOUSE_JOINT,
  PRISMATIC_JOINT,
  PULLEY_JOINT,
  REVOLUTE_JOINT,
  WELD_JOINT,
  WHEEL_JOINT,
} from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { Phase } from "../solver/iteration.ts";
import { alignAxis, solveDistance, takePulley } from "./cords.ts";
import { Coupling } from "./coupling.ts";
import { lock } from "./drives.ts";
import { Gear } from "./gear.ts";
import { solveHinges } from "./hinges.ts";
import { solveFollower, solveMouse, solveWeld, twistOf } from "./pins.ts";
import { solveSlider } from "./sliders.ts";
import { JointLinkField, JointRowField, type JointState } from "./state.ts";

/**
 * Runs one phase over a run of joints.
 *
 * After the first substep, a body's warm start repeats what was done to it in the substep before.
 * But a joint's rows turn with its bodies. So each joint notes by how much its impulses on the old
 * rows exceed the same on the new, and takes that back before each iteration.
 */
export class JointSolver {
  readonly joint = new Coupling();
  readonly gear = new Gear();
  /** What all of the joint's impulses come to, on each body as (x, y, angular); and its own twist on B. */
  private ax = 0;
  private ay = 0;
  private az = 0;
  private bx = 0;
  private by = 0;
  private bz = 0;
  private twist = 0;

  run(phase: Phase, state: JointState, motions: Float64Array, plan: StepPlan, first: number, end: number): void {
    const { joint, gear } = this;
    const { links, rows } = state;
    joint.begin(rows, plan, phase === Phase.Biased);
    for (let jointIndex = first; jointIndex < end; jointIndex++) {
      const link = jointIndex * JointLinkField.Stride;
      const type = links[link + JointLinkField.Type];
      if (type === REVOLUTE_JOINT) {
        jointIndex = solveHinges(phase, state, motions, plan, jointIndex, end) - 1;
        continue;
      }
      if (type === GEAR_JOINT) {
        gear.load(state, jointIndex, motions, joint);
        gear.apply(state, jointIndex, motions, joint, phase !== Phase.WarmStart);
        continue;
      }
      joint.load(state, jointIndex, motions);
      if (
        !isInRange(
          joint.velocityAX + joint.velocityAY + joint.spinA + joint.velocityBX + joint.velocityBY + joint.spinB,
        )
      )
        continue;
      if (type === DISTANCE_JOINT) alignAxis(joint);
      if (type === PULLEY_JOINT)
        takePulley(joint, motions, links[link + JointLinkField.BodyA], links[link + JointLinkField.BodyB]);

      // In the warm start the excess is none less all, so that taking it back applies the impulses.
      this.noteExcess(type, 1, -1);
      this.takeBackExcess();
      if (phase !== Phase.WarmStart) this.solve(type, links[link + JointLinkField.Flags], plan);
      this.noteExcess(type, 0, 1);
      if (phase !== Phase.WarmStart) this.addReaction();
      joint.store(state, jointIndex, motions);
    }
  }

  private solve(type: number, flags: number, plan: StepPlan): void {
    const { joint } = this;
    if (type === DISTANCE_JOINT) solveDistance(joint, flags);
    else if (type === WELD_JOINT) solveWeld(joint, flags);
    else if (type > DISTANCE_JOINT) solveSlider(joint, flags, type === PRISMATIC_JOINT);
    else if (type === MOUSE_JOINT) solveMouse(joint, flags);
    else if (type === PULLEY_JOINT) lock(joint, JointRowField.HoldX);
    else if (type === FRICTION_JOINT) solveFollower(joint, 0);
    else if (type === MOTOR_JOINT) solveFollower(joint, plan.stepRate);
  }

  private sum(type: number): void {
    const { joint } = this;
    const { rows, row } = joint;
    const holdX = rows[row + JointRowField.HoldX];
    this.twist = twistOf(joint);
    this.bx = holdX;
    this.by = rows[row + JointRowField.HoldY];
    if (type === PULLEY_JOINT) {
      this.ax = holdX * joint.ax;
      this.ay = holdX * joint.ay;
      this.az = holdX * joint.az;
      this.bx = holdX * joint.bx;
      this.by = holdX * joint.by;
      this.bz = holdX * joint.bz;
      return;
    }
    let armX = joint.armAX;
    let armY = joint.armAY;
    if (type >= DISTANCE_JOINT) {
      // Sliders have their drives along the axis, and act on A where anchor B is.
      const twist = rows[row + (type === WHEEL_JOINT ? JointRowField.Motor : JointRowField.Twist)];
      const along = this.twist - twist;
      this.twist = twist;
      this.bx = along * joint.axisX - holdX * joint.axisY;
      this.by = along * joint.axisY + holdX * joint.axisX;
      armX += joint.gapX;
      armY += joint.gapY;
    }
    this.ax = -this.bx;
    this.ay = -this.by;
    this.az = armY * this.bx - armX * this.by - this.twist;
    this.bz = joint.armBX * this.by - joint.armBY * this.bx + this.twist;
  }

  /** Sets the excess to `kept` times itself plus `sign` times what the impulses come to. */
  private noteExcess(type: number, kept: number, sign: number): void {
    const { rows, row } = this.joint;
    this.sum(type);
    rows[row + JointRowField.ExcessAX] = kept * rows[row + JointRowField.ExcessAX] + sign * this.ax;
    rows[row + JointRowField.ExcessAY] = kept * rows[row + JointRowField.ExcessAY] + sign * this.ay;
    rows[row + JointRowField.ExcessA] = kept * rows[row + JointRowField.ExcessA] + sign * this.az;
    rows[row + JointRowField.ExcessBX] = kept * rows[row + JointRowField.ExcessBX] + sign * this.bx;
    rows[row + JointRowField.ExcessBY] = kept * rows[row + JointRowField.ExcessBY] + sign * this.by;
    rows[row + JointRowField.ExcessB] = kept * rows[row + JointRowField.ExcessB] + sign * this.bz;
  }

  private takeBackExcess(): void {
    const { joint } = this;
    const { rows, row } = joint;
    joint.velocityAX -= joint.inverseMassA * rows[row + JointRowField.ExcessAX];
    joint.velocityAY -= joint.inverseMassA * rows[row + JointRowField.ExcessAY];
    joint.spinA -= joint.inverseInertiaA * rows[row + JointRowField.ExcessA];
    joint.velocityBX -= joint.inverseMassB * rows[row + JointRowField.ExcessBX];
    joint.velocityBY -= joint.inverseMassB * rows[row + JointRowField.ExcessBY];
    joint.spinB -= joint.inverseInertiaB * rows[row + JointRowField.ExcessB];
  }

  /** Adds the last sum. */
  private addReaction(): void {
    const { rows, row } = this.joint;
    rows[row + JointRowField.TotalX] += this.bx;
    rows[row + JointRowField.TotalY] += this.by;
    rows[row + JointRowField.TotalTwist] += this.twist;
  }
}
