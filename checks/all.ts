import { BROAD_PHASE_CHECKS } from "./broad-phase.ts";
import type { Check } from "./check.ts";
import { COLORING_CHECKS } from "./coloring.ts";
import { EVENT_CHECKS } from "./events.ts";
import { JOINT_CHECKS } from "./joints.ts";
import { LIVE_CHECKS } from "./live.ts";
import { NARROW_PHASE_CHECKS } from "./narrow-phase.ts";
import { PARTICLE_CHECKS } from "./particles.ts";
import { SOLVER_CHECKS } from "./solver.ts";

/** Each GPU stage against its CPU twin. The tests, the benchmark's bundle and the site's device check all run these. */
export const CHECKS_BY_STAGE: Readonly<Record<string, readonly Check[]>> = {
  "Broad phase": BROAD_PHASE_CHECKS,
  "Narrow phase": NARROW_PHASE_CHECKS,
  "Graph colouring": COLORING_CHECKS,
  Solver: SOLVER_CHECKS,
  "Seams, sleep and rays": LIVE_CHECKS,
  "Events and sweeps": EVENT_CHECKS,
  Joints: JOINT_CHECKS,
  Particles: PARTICLE_CHECKS,
};

export const CHECKS = Object.values(CHECKS_BY_STAGE).flat();
