import { SHOCK_CUT } from "../../model/constants.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { ContactField, type PairList } from "../broad-phase/pair-list.ts";
import { constraintAt, ConstraintField, INDEX_MASK, LinkField, RowField, type SolverState } from "./state.ts";

/** Hands the impulses back to the pair list, for the next step to start from: with no pull, and only part of a shock. */
export function storeImpulses(
  { links, constraints, constraintCount }: SolverState,
  { contacts }: PairList,
  plan: StepPlan,
): void {
  // This has no branch to mispredict.
  const positive = (value: number): number => (value + Math.abs(value)) * 0.5;
  const isWhole = plan.keptShare === 1;
  for (let constraintIndex = 0; constraintIndex < constraintCount; constraintIndex++) {
    const constraint = constraintAt(constraintIndex);
    const contact = links[constraintIndex * LinkField.Stride + LinkField.Pair] * ContactField.Stride;
    const impulse1 = positive(constraints[constraint + ConstraintField.Row1 + RowField.Impulse]);
    const impulse2 = positive(constraints[constraint + ConstraintField.Row2 + RowField.Impulse]);
    const shock = impulse1 + impulse2 - constraints[constraint + ConstraintField.ShockLevel];
    const share = shock > 0 ? 1 - (SHOCK_CUT * shock) / (impulse1 + impulse2) : 1;
    const tangent = constraints[constraint + ConstraintField.TangentRow + RowField.Impulse];
    const rolling = constraints[constraint + ConstraintField.RollingImpulse];
    const at = (contact + ContactField.NormalImpulse1) & INDEX_MASK;
    // A usual step does not read what it started from, which would miss the cache.
    contacts[at] = plan.keep(isWhole ? 0 : contacts[at], share * impulse1);
    contacts[at + 1] = plan.keep(isWhole ? 0 : contacts[at + 1], share * impulse2);
    contacts[at + 2] = plan.keep(isWhole ? 0 : contacts[at + 2], share * tangent);
    contacts[at + 3] = plan.keep(isWhole ? 0 : contacts[at + 3], share * rolling);
  }
}
