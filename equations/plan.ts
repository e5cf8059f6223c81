/** A whole number: a set of flags, or a type's code. */
export type Integer = number;

/** See `Softness` in the step's plan. */
export interface Softness {
  readonly biasRate: number;
  readonly massScale: number;
  readonly compliance: number;
}

/** What the equations read of a `StepPlan`. */
export interface Plan {
  unit: number;
  substep: number;
  substepRate: number;
  stepRate: number;
  maxSpeed: number;
  maxSpin: number;
  maxPush: number;
  warmStartScale: number;
  startWeight: number;
  endWeight: number;
  softness: Softness;
  anchoredSoftness: Softness;
  jointSoftness: Softness;
}
