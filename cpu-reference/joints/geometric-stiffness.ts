import { GEAR_JOINT, GEOMETRIC_STIFFNESS } from "../../model/constants.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { MotionField } from "../solver/state.ts";
import { armSquaredOf } from "./prepare.ts";
import { JointLinkField, type JointState } from "./state.ts";

/**
 * A force F on an arm r is a torsion spring of stiffness F r, which the solver takes explicitly. On a
 * light link under a heavy load it swings faster than the substeps, and the link flails. So such a
 * body gets as much more inertia as keeps it steady, and any other keeps its own (after Andrews,
 * Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017).
 */
export function addGeometricStiffness(
  model: Model,
  state: JointState,
  jointIndex: number,
  motions: Float64Array,
  plan: StepPlan,
): void {
  const link = jointIndex * JointLinkField.Stride;
  const { links } = state;
  const type = links[link + JointLinkField.Type];
  if (type === GEAR_JOINT) return;
  const joint = links[link + JointLinkField.Slot] * JointField.Stride;
  const forceX = model.joints.rows[joint + JointField.ForceX];
  const forceY = model.joints.rows[joint + JointField.ForceY];
  for (let side = 0; side < 2; side++) {
    const motion = links[link + JointLinkField.BodyA + side] * MotionField.Stride;
    const armSquared = armSquaredOf(state, jointIndex, side);
    const stiffness = Math.sqrt((forceX * forceX + forceY * forceY) * armSquared);
    const own = armSquared / motions[motion + MotionField.InverseMass];
    const least = GEOMETRIC_STIFFNESS * plan.substep * plan.substep * stiffness - own;
    if (least * motions[motion + MotionField.InverseInertia] > 1)
      motions[motion + MotionField.InverseInertia] = 1 / least;
  }
}
