import { AHEAD, FEATURE_TOLERANCE, MAX_MAGNITUDE, MAX_WAITS, SPECULATIVE_DISTANCE } from "../../../model/constants.ts";
import type { StepPlan } from "../../../model/step-plan.ts";
import { PairField, type PairList } from "../../broad-phase/pair-list.ts";
import { hashOfPair } from "../../coloring/bid.ts";
import { ColdField, ConstraintField, LinkField, MotionField, RowField, type SolverState } from "../state.ts";
import { CandidateField, type Gauge, type Strikes, TallyField } from "./strikes.ts";

/** Lists the step's candidates. */
export function listCandidates(state: SolverState, strikes: Strikes, { pairs }: PairList): void {
  const { links, constraints, motions, coldData } = state;
  const { candidates, tallies } = strikes;
  strikes.count = 0;
  for (let constraintIndex = 0; constraintIndex < state.constraintCount; constraintIndex++) {
    const link = constraintIndex * LinkField.Stride;
    const isShared =
      motions[links[link + LinkField.MotionA] + MotionField.InverseMass] !== 0 &&
      motions[links[link + LinkField.MotionB] + MotionField.InverseMass] !== 0;
    if (isShared && coldData[constraintIndex * ColdField.Stride + ColdField.Restitution] === 0) continue;
    const candidate = strikes.count * CandidateField.Stride;
    const tally = strikes.count++ * TallyField.Stride;
    const pair = links[link + LinkField.Pair] * PairField.Stride;
    candidates[candidate + CandidateField.Constraint] = constraintIndex;
    candidates[candidate + CandidateField.Key] =
      hashOfPair(pairs[pair + PairField.ColliderA], pairs[pair + PairField.ColliderB]) >>> 1;
    candidates[candidate + CandidateField.Waits] = candidates[candidate + CandidateField.IsVoid] = 0;
    const separations = constraintIndex * ConstraintField.Stride + ConstraintField.Row1 + RowField.Separation;
    tallies[tally + TallyField.Separation1] = constraints[separations];
    tallies[tally + TallyField.Separation2] = constraints[separations + RowField.Stride];
    for (let field = TallyField.Impulse1; field < TallyField.Stride; field++) tallies[tally + field] = 0;
  }
}

/**
 * Finds the contacts that will have struck after the coming move, which takes `substeps` (0 or 1), and links them to
 * their bodies. So are the contacts with what cannot yield, which may support those bodies.
 *
 * A point strikes if it has restitution, closes faster than the threshold, and is a shock to the load that it bears. The
 * iterations would soak up its blow, so it is muted: to them it lies far apart.
 */
export function findStrikes(
  state: SolverState,
  strikes: Strikes,
  gauge: Gauge,
  plan: StepPlan,
  substeps: number,
): void {
  const { links, constraints, motions, coldData } = state;
  const { candidates, tallies, struck } = strikes;
  const { gaps, speeds } = gauge;
  const time = substeps * plan.substep;
  strikes.clearLists();
  for (let index = 0; index < strikes.count; index++) {
    const candidate = index * CandidateField.Stride;
    if (candidates[candidate + CandidateField.IsVoid] !== 0) continue;
    const tally = index * TallyField.Stride;
    const constraintIndex = candidates[candidate + CandidateField.Constraint];
    const constraint = constraintIndex * ConstraintField.Stride;
    const link = constraintIndex * LinkField.Stride;
    const bodyA = links[link + LinkField.MotionA] / MotionField.Stride;
    const bodyB = links[link + LinkField.MotionB] / MotionField.Stride;
    const isBouncy = coldData[constraintIndex * ColdField.Stride + ColdField.Restitution] > 0;
    gauge.read(state, strikes, index);

    let isNear = false;
    let isStriking = false;
    let isClosed = false;
    for (let point = 0; point < 2; point++) {
      const mass = constraints[constraint + ConstraintField.Row1 + point * RowField.Stride + RowField.Mass];
      const gap = gaps[point] + time * speeds[point];
      const isFast =
        -speeds[point] > plan.restitutionThreshold &&
        -speeds[point] * mass > constraints[constraint + ConstraintField.ShockLevel];
      isNear ||= isFast && gap + plan.substep * speeds[point] < 0;
      isStriking ||= isFast && gap <= FEATURE_TOLERANCE * plan.unit;
      isClosed ||= gap <= FEATURE_TOLERANCE * plan.unit;
    }
    const mayStrike = isBouncy && candidates[candidate + CandidateField.Waits] < MAX_WAITS;
    isStriking &&= mayStrike;
    const isVoid =
      isBouncy &&
      (links[link + LinkField.Flags] & AHEAD) !== 0 &&
      (struck[bodyA] | struck[bodyB]) !== 0 &&
      Math.min(gaps[0], gaps[1]) > SPECULATIVE_DISTANCE * plan.unit;
    const isMuted = isVoid || isStriking || (mayStrike && isNear);
    for (let point = 0; point < 2; point++) {
      const row = constraint + ConstraintField.Row1 + point * RowField.Stride;
      constraints[row + RowField.Separation] = isMuted
        ? MAX_MAGNITUDE
        : tallies[tally + TallyField.Separation1 + point];
    }
    candidates[candidate + CandidateField.IsVoid] = Number(isVoid);
    candidates[candidate + CandidateField.Strikes] = Number(isStriking);
    candidates[candidate + CandidateField.Waits] += Number(isStriking);

    const yieldsA = motions[bodyA * MotionField.Stride + MotionField.InverseMass] !== 0;
    const yieldsB = motions[bodyB * MotionField.Stride + MotionField.InverseMass] !== 0;
    if (isVoid || !(isStriking || (isClosed && yieldsA !== yieldsB))) continue;
    if (yieldsA) strikes.link(bodyA, 2 * index);
    if (yieldsB) strikes.link(bodyB, 2 * index + 1);
  }
}

/** Adds what the collisions did to the constraints' totals. Until now, the iterations could have pulled that back. */
export function tallyStrikes({ links, constraints, coldData }: SolverState, strikes: Strikes): void {
  const { candidates, tallies, struck } = strikes;
  for (let index = 0; index < strikes.count; index++) {
    const tally = index * TallyField.Stride;
    const constraintIndex = candidates[index * CandidateField.Stride + CandidateField.Constraint];
    for (let side = 0; side < 2; side++)
      struck[links[constraintIndex * LinkField.Stride + LinkField.MotionA + side] / MotionField.Stride] = 0;
    if (tallies[tally + TallyField.Impulse1] + tallies[tally + TallyField.Impulse1 + 1] === 0) continue;
    const totals = constraintIndex * ConstraintField.Stride + ConstraintField.Row1 + RowField.Total;
    for (let k = 0; k < 3; k++) constraints[totals + k * RowField.Stride] += tallies[tally + TallyField.Impulse1 + k];
    for (let k = 0; k < 2; k++)
      coldData[constraintIndex * ColdField.Stride + ColdField.Approach1 + k] =
        tallies[tally + TallyField.Approach1 + k];
  }
}
