import { FEATURE_TOLERANCE, MAX_WAITS, PRESS_RATIO, PRESSED_SPEED, SHOCK_RATIO } from "../../../model/constants.ts";
import type { Model } from "../../../model/model.ts";
import { restitutionThresholdOf, type StepPlan } from "../../../model/step-plan.ts";
import { PairField, type PairList } from "../../broad-phase/pair-list.ts";
import { hashOfPair } from "../../coloring/bid.ts";
import {
  ColdField,
  constraintAt,
  ConstraintField,
  LinkField,
  MotionField,
  RowField,
  type SolverState,
} from "../state.ts";
import { CandidateField, type Gauge, type Strikes, TallyField } from "./strikes.ts";

/** Lists the step's candidates. The inside of a pile has none: passed on pair by pair, a blow would crush it. */
export function listCandidates(
  model: Model,
  state: SolverState,
  strikes: Strikes,
  { pairs }: PairList,
  plan: StepPlan,
): void {
  const { links, constraints, motions, coldData } = state;
  const { candidates, tallies } = strikes;
  strikes.count = 0;
  for (let constraintIndex = 0; constraintIndex < state.constraintCount; constraintIndex++) {
    const link = constraintIndex * LinkField.Stride;
    const isShared =
      motions[links[link + LinkField.MotionA] + MotionField.InverseMass] !== 0 &&
      motions[links[link + LinkField.MotionB] + MotionField.InverseMass] !== 0;
    const constraint = constraintAt(constraintIndex);
    const cold = constraintIndex * ColdField.Stride;
    if (isShared && coldData[cold + ColdField.Restitution] === 0) continue;
    const tally = strikes.count * TallyField.Stride;
    for (let point = 0; point < 2; point++) {
      const row = constraint + ConstraintField.Row1 + point * RowField.Stride;
      let response = 0;
      for (let side = 0; side < 2; side++) {
        const motion = links[link + LinkField.MotionA + side];
        const arm = constraints[row + (side === 0 ? RowField.ArmA : RowField.ArmB)];
        const turning = motions[motion + MotionField.InverseInertia] * arm * arm;
        response += motions[motion + MotionField.InverseMass] + turning;
      }
      tallies[tally + TallyField.Mass1 + point] = 1 / response;
    }
    const load = plan.substeps * constraints[constraint + ConstraintField.StartLoad];
    const scale = state.speedScaleOf(constraintIndex);
    const isPressed =
      load > PRESSED_SPEED * plan.unit * scale * tallies[tally + TallyField.Mass1] &&
      Math.max(coldData[cold + ColdField.Approach1], coldData[cold + ColdField.Approach2]) <=
        restitutionThresholdOf(plan, scale);
    if (isShared && isPressed) continue;
    const candidate = strikes.count++ * CandidateField.Stride;
    const pair = links[link + LinkField.Pair] * PairField.Stride;
    candidates[candidate + CandidateField.Constraint] = constraintIndex;
    candidates[candidate + CandidateField.Key] = hashOfPair(model, pairs, pair, 0) >>> 1;
    candidates[candidate + CandidateField.Waits] = 0;
    for (let field = TallyField.Impulse1; field < TallyField.Stride; field++) tallies[tally + field] = 0;
  }
}

/**
 * Finds the contacts that will have struck after the coming move, which takes `substeps` (0 or 1), and links them to
 * their bodies. So are the contacts with what cannot yield, which may support those bodies.
 *
 * A point strikes if it has restitution, closes faster than the threshold, and is a shock to the load that it bears. The
 * iterations would soak up its blow, so it is muted.
 */
export function findStrikes(
  state: SolverState,
  strikes: Strikes,
  gauge: Gauge,
  plan: StepPlan,
  substeps: number,
): void {
  const { links, constraints, motions, coldData } = state;
  const { candidates, tallies } = strikes;
  const { gaps, speeds } = gauge;
  const time = substeps * plan.substep;
  strikes.clearLists();
  for (let index = 0; index < strikes.count; index++) {
    const candidate = index * CandidateField.Stride;
    const tally = index * TallyField.Stride;
    const constraintIndex = candidates[candidate + CandidateField.Constraint];
    const constraint = constraintAt(constraintIndex);
    const link = constraintIndex * LinkField.Stride;
    const bodyA = links[link + LinkField.MotionA] / MotionField.Stride;
    const bodyB = links[link + LinkField.MotionB] / MotionField.Stride;
    const isBouncy = coldData[constraintIndex * ColdField.Stride + ColdField.Restitution] > 0;
    const yieldsA = motions[bodyA * MotionField.Stride + MotionField.InverseMass] !== 0;
    const yieldsB = motions[bodyB * MotionField.Stride + MotionField.InverseMass] !== 0;
    const startLoad = constraints[constraint + ConstraintField.StartLoad];
    const leastBlow =
      yieldsA && yieldsB
        ? PRESS_RATIO * (plan.substeps * startLoad + state.normalTotalOf(constraintIndex))
        : SHOCK_RATIO * startLoad;
    const scale = state.speedScaleOf(constraintIndex);
    const tolerance = FEATURE_TOLERANCE * plan.unit * scale * scale;
    gauge.read(state, strikes, index);

    let isNear = false;
    let isStriking = false;
    let isClosed = false;
    for (let point = 0; point < 2; point++) {
      const mass = tallies[tally + TallyField.Mass1 + point];
      const gap = gaps[point] + time * speeds[point];
      const isFast = -speeds[point] > restitutionThresholdOf(plan, scale) && -speeds[point] * mass > leastBlow;
      isNear ||= isFast && gap + plan.substep * speeds[point] < 0;
      isStriking ||= isFast && gap <= tolerance;
      isClosed ||= gap <= tolerance;
    }
    const mayStrike = isBouncy && candidates[candidate + CandidateField.Waits] < MAX_WAITS;
    isStriking &&= mayStrike;
    const isMuted = isStriking || (mayStrike && isNear);
    constraints[constraint + ConstraintField.Muted] = Number(isMuted);
    candidates[candidate + CandidateField.Strikes] = Number(isStriking);
    candidates[candidate + CandidateField.Waits] += Number(isStriking);

    if (!(isStriking || (isClosed && yieldsA !== yieldsB))) continue;
    if (yieldsA) strikes.link(bodyA, 2 * index);
    if (yieldsB) strikes.link(bodyB, 2 * index + 1);
  }
}

/** Adds what the collisions did to the constraints' totals. */
export function tallyStrikes({ constraints, coldData }: SolverState, strikes: Strikes): void {
  const { candidates, tallies } = strikes;
  for (let index = 0; index < strikes.count; index++) {
    const tally = index * TallyField.Stride;
    const constraintIndex = candidates[index * CandidateField.Stride + CandidateField.Constraint];
    if (tallies[tally + TallyField.Impulse1] + tallies[tally + TallyField.Impulse1 + 1] === 0) continue;
    const totals = constraintAt(constraintIndex) + ConstraintField.Row1 + RowField.Total;
    for (let k = 0; k < 3; k++) constraints[totals + k * RowField.Stride] += tallies[tally + TallyField.Impulse1 + k];
    for (let k = 0; k < 2; k++)
      coldData[constraintIndex * ColdField.Stride + ColdField.Approach1 + k] =
        tallies[tally + TallyField.Approach1 + k];
  }
}
