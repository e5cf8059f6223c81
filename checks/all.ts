import { BROAD_PHASE_CHECKS } from "./broad-phase.ts";
import type { Check } from "./check.ts";
import { COLORING_CHECKS } from "./coloring.ts";
import { EVENT_CHECKS } from "./events.ts";
import { JOINT_CHECKS } from "./joints.ts";
import { LIVE_CHECKS } from "./live.ts";
import { NARROW_PHASE_CHECKS } from "./narrow-phase.ts";
import { PARTICLE_CHECKS } from "./particles.ts";
import { SOLVER_CHECKS } from "./solver.ts";

/** Each GPU stage against its CPU twin. The tests and the benchmark bundle both run these. */
export const CHECKS: readonly Check[] = [
  ...BROAD_PHASE_CHECKS,
  ...NARROW_PHASE_CHECKS,
  ...COLORING_CHECKS,
  ...SOLVER_CHECKS,
  ...LIVE_CHECKS,
  ...EVENT_CHECKS,
  ...JOINT_CHECKS,
  ...PARTICLE_CHECKS,
];
