import { addGeometricStiffness, keepJoint, solveHinge, solveJoint } from "virtual:equations";
import { AWAKE, BROKE, GEAR_JOINT, IS_HINGED, SUSPENDED, SERIAL } from "../../model/constants.ts";
import { isInRange } from "../../model/finite.ts";
import { bodyCountOf, bodyOf, isInForce } from "../../model/joint-bodies.ts";
import { JointField } from "../../model/joint-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import { writeRotation } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import type { Reports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { type JointPasses, Phase } from "../solver/iteration.ts";
import { MotionField, type SolverState } from "../solver/state.ts";
import type { Wasm } from "../wasm/wasm.ts";
import { Gear } from "./gear.ts";
import { prepareGeometry, prepareJoint } from "./prepare.ts";
import { JointLinkField, JointRowField, JointState } from "./state.ts";

/** The joints' part in a step. The host has coloured them. */
export class Joints implements JointPasses {
  readonly state = new JointState();
  private readonly gear = new Gear();
  /** Where each colour starts in `state`, and then the total. */
  private readonly starts = new Int32Array(SERIAL + 2);
  private readonly cursors = new Int32Array(SERIAL + 2);
  private active = new Int32Array(0);

  constructor(
    private readonly model: Model,
    private readonly wasm: Wasm,
  ) {}

  get count(): number {
    return this.state.count;
  }

  prepare({ motions }: SolverState, plan: StepPlan): void {
    const { model, state, starts, cursors } = this;
    const joints = model.joints.rows;
    const active = (this.active = withRoom(this.active, model.joints.slotCount));
    let gearCount = 0;
    state.count = 0;
    starts.fill(0);
    for (let slot = 0; slot < model.joints.slotCount; slot++) {
      const joint = slot * JointField.Stride;
      if (!this.takesPart(joint)) continue;
      active[state.count++] = slot;
      starts[(joints[joint + JointField.Color] | 0) + 1]++;
      if (joints[joint + JointField.Type] === GEAR_JOINT) gearCount++;
    }
    if (state.count === 0) return;
    for (let color = 0; color <= SERIAL; color++) starts[color + 1] += starts[color];
    cursors.set(starts);
    state.reserve(state.count + 2 * gearCount, model.bodies.slotCount + 1);

    for (let i = 0, sides = state.count; i < state.count; i++) {
      const joint = active[i] * JointField.Stride;
      const jointIndex = cursors[joints[joint + JointField.Color] | 0]++;
      prepareJoint(model, active[i], state, jointIndex, motions, plan);
      if (joints[joint + JointField.Type] !== GEAR_JOINT) continue;
      state.links[jointIndex * JointLinkField.Stride + JointLinkField.Sides] = sides;
      prepareGeometry(model, joints[joint + JointField.JointA] | 0, state, sides++);
      prepareGeometry(model, joints[joint + JointField.JointB] | 0, state, sides++);
    }
    for (let jointIndex = 0, { links, rows } = state; jointIndex < state.count; jointIndex++) {
      const link = jointIndex * JointLinkField.Stride;
      const type = links[link + JointLinkField.Type];
      const a = links[link + JointLinkField.BodyA] * MotionField.Stride;
      const b = links[link + JointLinkField.BodyB] * MotionField.Stride;
      const force = links[link + JointLinkField.Slot] * JointField.Stride + JointField.ForceX;
      if (type !== GEAR_JOINT)
        addGeometricStiffness(
          motions,
          a,
          motions,
          b,
          rows,
          jointIndex * JointRowField.Stride,
          joints,
          force,
          type,
          plan,
        );
    }
  }

  turn({ motions }: SolverState): void {
    const { slots: simulated, count: simulatedCount } = this.model.activity.simulated;
    const { counts } = this.model.jointGraph;
    if (this.state.count === 0) return;
    if (this.wasm.loops) return this.wasm.loops.turnJoints(simulatedCount);
    for (let i = 0; i < simulatedCount; i++) {
      const slot = simulated[i];
      if (counts[slot] > 0)
        writeRotation(motions, slot * MotionField.Stride + MotionField.Turn, this.state.turns, 2 * slot);
    }
  }

  run(phase: Phase, { motions }: SolverState, plan: StepPlan, color: number): void {
    const { starts, state } = this;
    const { links, rows, turns } = state;
    const { loops } = this.wasm;
    const solves = phase !== Phase.WarmStart;
    const useBias = phase === Phase.Biased;
    for (let index = starts[color], end = starts[color + 1]; index < end; index++) {
      if (loops && links[index * JointLinkField.Stride + JointLinkField.Flags] & IS_HINGED)
        index = loops.solveHinges(phase, index, end, color === SERIAL);
      if (index === end) break;
      const link = index * JointLinkField.Stride;
      const row = index * JointRowField.Stride;
      const type = links[link + JointLinkField.Type];
      const flags = links[link + JointLinkField.Flags];
      const turnA = 2 * links[link + JointLinkField.BodyA];
      const turnB = 2 * links[link + JointLinkField.BodyB];
      const a = links[link + JointLinkField.BodyA] * MotionField.Stride;
      const b = links[link + JointLinkField.BodyB] * MotionField.Stride;
      if (type === GEAR_JOINT) this.gear.run(phase, state, index, motions, plan);
      else if (flags & IS_HINGED)
        solveHinge(rows, row, motions, a, motions, b, turns, turnA, turns, turnB, flags, solves, useBias, plan);
      else
        solveJoint(rows, row, motions, a, motions, b, turns, turnA, turns, turnB, type, flags, solves, useBias, plan);
    }
  }

  /** Once delta positions are final: keeps the impulses, angles and reactions, and reports the joints that break. */
  finish(solved: SolverState, plan: StepPlan, reports: Reports): void {
    const { state, gear } = this;
    const { links, rows } = state;
    const { motions } = solved;
    const joints = this.model.joints.rows;
    let hasTurned = false;
    for (let jointIndex = 0; jointIndex < state.count; jointIndex++) {
      const link = jointIndex * JointLinkField.Stride;
      const row = jointIndex * JointRowField.Stride;
      const joint = links[link + JointLinkField.Slot] * JointField.Stride;
      keepJoint(joints, joint, rows, row, links[link + JointLinkField.Type], plan);
      if (links[link + JointLinkField.Type] === GEAR_JOINT) {
        if (!hasTurned) this.turn(solved);
        hasTurned = true;
        gear.load(state, jointIndex, motions, plan);
        if (isInRange(gear.sums[0])) joints[joint + JointField.Angle] += gear.sums[0];
      } else {
        const turn =
          motions[links[link + JointLinkField.BodyB] * MotionField.Stride + MotionField.Turn] -
          motions[links[link + JointLinkField.BodyA] * MotionField.Stride + MotionField.Turn];
        if (isInRange(turn)) joints[joint + JointField.Angle] += turn;
      }
      const x = (joints[joint + JointField.ForceX] = plan.stepRate * rows[row + JointRowField.TotalX]);
      const y = (joints[joint + JointField.ForceY] = plan.stepRate * rows[row + JointRowField.TotalY]);
      const torque = (joints[joint + JointField.Torque] = plan.stepRate * rows[row + JointRowField.TotalTwist]);
      joints[joint + JointField.MotorLoad] = rows[row + JointRowField.Motor] / plan.substep;
      const breaks =
        Math.sqrt(x * x + y * y) > joints[joint + JointField.BreakForce] ||
        Math.abs(torque) > joints[joint + JointField.BreakTorque];
      if (!breaks) continue;
      joints[joint + JointField.Flags] |= SUSPENDED;
      reports.add(BROKE, joints[joint + JointField.Id], 0);
    }
  }

  /** A joint is solved if one of its bodies is awake. A joint that is not in force forgets its load. */
  private takesPart(joint: number): boolean {
    const joints = this.model.joints.rows;
    if (!isInForce(this.model, joint)) {
      joints.fill(0, joint + JointField.ForceX, joint + JointField.Stride);
      return false;
    }
    for (let i = bodyCountOf(joints, joint) - 1; i >= 0; i--) {
      if (this.model.activity.islands[bodyOf(joints, joint, i)] === AWAKE) return true;
    }
    return false;
  }
}
