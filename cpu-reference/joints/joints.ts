import { addGeometricStiffness, keepJoint, readJoint, solveHinge, solveJoint } from "virtual:equations";
import { AWAKE, BROKE, GEAR_JOINT, IS_HINGED, SUSPENDED, SERIAL } from "../../model/constants.ts";
import { measureAngle } from "../../model/joint-angle.ts";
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
import { linkJoint, prepareJoint } from "./prepare.ts";
import { JointLinkField, JointRowField, JointState } from "./state.ts";

/** The joints' part in a step. The host has coloured them. */
export class Joints implements JointPasses {
  readonly state = new JointState();
  private readonly gear = new Gear();
  /** Where each colour starts in `state`, and then the total. */
  private readonly starts = new Int32Array(SERIAL + 2);
  private readonly cursors = new Int32Array(SERIAL + 2);
  private active = new Int32Array(0);
  /** How many rows the joints need, and the revision of the islands for which they are linked; or -1. */
  private rowCount = 0;
  private linkedAt = -1;

  constructor(
    private readonly model: Model,
    private readonly wasm: Wasm,
  ) {}

  get count(): number {
    return this.state.count;
  }

  /** Lists the joints that take part, colour by colour, and returns how many rows they need. */
  private link(): number {
    const { model, state, starts, cursors } = this;
    const { changedAt } = model.activity;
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
    for (let color = 0; color <= SERIAL; color++) starts[color + 1] += starts[color];
    cursors.set(starts);
    let rowCount = state.count;
    if (rowCount > 0) state.reserve(rowCount + 2 * gearCount, model.bodies.slotCount + 1);
    for (let i = 0; i < state.count; i++) {
      const joint = active[i] * JointField.Stride;
      const jointIndex = cursors[joints[joint + JointField.Color] | 0]++;
      linkJoint(model, active[i], state, jointIndex);
      if (joints[joint + JointField.Type] === GEAR_JOINT) {
        state.links[jointIndex * JointLinkField.Stride + JointLinkField.Sides] = rowCount;
        for (let side = 0; side < 2; side++)
          linkJoint(model, joints[joint + JointField.JointA + side] | 0, state, rowCount++);
      } else if (
        // The angle that it ended the last step with stands, unless an edit has turned a body.
        changedAt[joints[joint + JointField.BodyA] | 0] === model.tick ||
        changedAt[joints[joint + JointField.BodyB] | 0] === model.tick
      )
        joints[joint + JointField.Angle] = measureAngle(model, active[i]);
    }
    return rowCount;
  }

  prepare(solved: SolverState, plan: StepPlan): void {
    const { model, state } = this;
    const { changed, revision } = model.activity;
    if (model.hasEdits || changed.count + changed.size > 0 || revision !== this.linkedAt) this.rowCount = this.link();
    this.linkedAt = revision;
    const { rowCount } = this;
    if (rowCount === 0) return;
    const loops = this.wasm.bind();
    this.turn(solved);
    const { motions } = solved;
    const joints = model.joints.rows;
    loops?.prepareHinges(rowCount);
    for (let jointIndex = 0, { links } = state; jointIndex < rowCount; jointIndex++)
      if (!(loops && links[jointIndex * JointLinkField.Stride + JointLinkField.Flags] & IS_HINGED))
        prepareJoint(model, state, jointIndex, motions, plan);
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
    const { loops } = this.wasm;
    let hasTurned = false;
    loops?.finishHinges(state.count);
    for (let jointIndex = 0; jointIndex < state.count; jointIndex++) {
      const link = jointIndex * JointLinkField.Stride;
      const joint = links[link + JointLinkField.Slot] * JointField.Stride;
      if (!(loops && links[link + JointLinkField.Flags] & IS_HINGED)) {
        const row = jointIndex * JointRowField.Stride;
        let turn =
          motions[links[link + JointLinkField.BodyB] * MotionField.Stride + MotionField.Turn] -
          motions[links[link + JointLinkField.BodyA] * MotionField.Stride + MotionField.Turn];
        if (links[link + JointLinkField.Type] === GEAR_JOINT) {
          if (!hasTurned) this.turn(solved);
          hasTurned = true;
          gear.load(state, jointIndex, motions, plan);
          turn = gear.sums[0];
        }
        keepJoint(joints, joint, rows, row, links[link + JointLinkField.Type], plan);
        readJoint(joints, joint, rows, row, turn, plan);
      }
      const x = joints[joint + JointField.ForceX];
      const y = joints[joint + JointField.ForceY];
      const breaks =
        Math.sqrt(x * x + y * y) > joints[joint + JointField.BreakForce] ||
        Math.abs(joints[joint + JointField.Torque]) > joints[joint + JointField.BreakTorque];
      if (!breaks) continue;
      joints[joint + JointField.Flags] |= SUSPENDED;
      this.linkedAt = -1;
      reports.add(BROKE, joints[joint + JointField.Id], 0);
    }
  }

  /** A joint is solved if one of its bodies is awake. A joint that is not in force forgets its load. */
  private takesPart(joint: number): boolean {
    const joints = this.model.joints.rows;
    const { islands } = this.model.activity;
    if (!isInForce(this.model, joint)) {
      joints.fill(0, joint + JointField.ForceX, joint + JointField.Stride);
      return false;
    }
    for (let i = bodyCountOf(joints, joint) - 1; i >= 0; i--) {
      if (islands[bodyOf(joints, joint, i)] === AWAKE) return true;
    }
    return false;
  }
}
