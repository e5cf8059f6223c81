import {
  BROKE,
  BULLET_ROUNDS,
  CROSSED,
  ENDED,
  FIRST_OWN_COLOR,
  LISTED,
  OVERFLOW,
  SERIAL,
} from "../../model/constants.ts";
import { CONTACT_REPORTS, runPasses } from "../../model/step-plan.ts";
import {
  AFTER_SUBSTEPS,
  AFTER_WARM_START,
  BETWEEN_SUBSTEPS,
  BIASED_PHASE,
  COMING_PATHS,
  FIRST_ROUND,
  KINEMATIC_PATHS,
  LAST_COLOR_ALONE,
  LAST_ROUND,
  LATER_LISTING,
  OFFERS_CARRIER,
  ONLY_BULLETS,
  ONLY_KINEMATICS,
  PAST_PATHS,
  PHASE_COUNT,
  RELAX_PHASE,
  WARM_START_PHASE,
  WHOLE_SOLVE,
  WIDE_GROUP,
} from "../../shaders/constants.ts";
import { blockCounters } from "./buffer-table.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { DevicePlan } from "./plan.ts";
import { encodeListing, encodeSweptRefit, encodeTree } from "./tree-passes.ts";

/** One thread may solve all the serial joints in turn. Each then takes as long as this many threads do side by side. */
const SERIAL_JOINT_THREADS = 1024;

/** One step, as a list of passes. Nothing here depends on a result: the kernels read their true item counts on the device. */
export function encodeStep(run: Dispatcher, plan: DevicePlan): void {
  const { pairs, contacts, due, hasFewBids, sharedItems } = run.workload;
  const { bodyCount: bodies, step } = plan;
  const joints = plan.joints?.slotCount ?? 0;
  encodeTree(run, plan);
  encodePairs(run, plan);

  run.stage("manifolds");
  if (step.hasOneWays) run.each("recallPassages", pairs);
  run.each("collide", pairs);
  if (step.hasOneWays) run.each("letPass", contacts);
  // Few contacts are with what has seams.
  for (const kernel of ["listSeams", "markGhosts", "chooseEdges", "unwedge"] as const) run.each(kernel, contacts / 4);
  runPasses(step, "afterManifolds");

  run.stage("coloring");
  run.each("listBodies", Math.min(bodies / 32, due / 8));
  run.each("holdJoints", joints);
  run.each("hold", contacts);
  if (hasFewBids) run.groups("allRounds", 1);
  else for (let round = 0; round <= step.colorRounds; round++) run.each("round", contacts / 4, round);
  run.each("count", contacts);
  const hasFewBlocks = blockCounters(contacts) <= sharedItems;
  if (!hasFewBlocks) run.each("scanBlocks", blockCounters(contacts));
  run.groups("checkContacts", 1, Number(hasFewBlocks));
  run.each("freePairs", pairs / 16);
  runPasses(step, "beforeForces");

  run.stage("prepare");
  run.each("stiffenJoints", joints);
  run.each("loadBodies", due);
  if (step.fields.length > 0) run.each("forces", due);
  run.each("prepare", contacts);
  run.each("prepareJoints", joints);

  run.stage("solve");
  encodeSolve(run, plan);
  encodeSweeps(run, plan);

  run.stage("settle");
  run.each("storeImpulses", contacts);
  run.each("finishJoints", joints);
  run.each("storeBodies", due);
  if (plan.mayRest) run.each("weighEdges", contacts);

  if (step.checksSleep) {
    const searched = step.checksWhole ? bodies : due;
    run.stage("sleep");
    run.each("plantIslands", searched);
    run.each("joinIslands", contacts + (step.checksWhole ? bodies : 0));
    run.each("joinJoints", joints);
    run.each("markIslands", searched);
    run.each("sleepIslands", searched);
  }
  runPasses(step, "afterSolve");
  encodeReports(run, plan);
}

/** Brings the pairs up to date, decides which bodies wake or thaw, and lists the pairs that the step works on. */
function encodePairs(run: Dispatcher, plan: DevicePlan): void {
  const { tree, leaves, pairs, due, isFresh } = run.workload;
  const { bodyCount: bodies, step } = plan;
  const joints = plan.joints?.slotCount ?? 0;
  const filterPairs = (): void => run.each("applyJointFilter", joints && pairs, Number(plan.refilters || isFresh));
  run.stage("pairs");
  run.each("findPairs", leaves);
  run.groups("checkPairs", 1);
  run.each("clearJointFilter", joints);
  run.each("fillJointFilter", joints);
  filterPairs();
  if (!step.allowSleep && !step.thawsAll) return;

  run.stage("sleep");
  if (step.fieldsWake) run.each("wakeByFields", bodies);
  if (plan.mayRest) run.each("thaw", leaves);
  run.each("wakeByContacts", pairs);
  run.each("wakeByJoints", joints);
  run.each("wakeIslands", due);
  if (tree.listsAll) return;
  encodeListing(run, LATER_LISTING, plan);
  run.each("findPairs", leaves);
  filterPairs();
}

/** The end of a step. Up to its checkpoint it changes nothing that it reads, so it can be run again by itself. */
export function encodeReports(run: Dispatcher, plan: DevicePlan): void {
  const { leaves, pairs, contacts, due } = run.workload;
  const { reports, restartsTouches } = plan.step;
  run.stage("reports");
  if (reports & ENDED && !restartsTouches) run.each("reportLostContacts", pairs / 16);
  if (reports & CONTACT_REPORTS && plan.step.switchesOff) run.each("touchSwitchedOff", contacts);
  if (reports & CONTACT_REPORTS) run.each("reportContacts", contacts);
  if (reports & CONTACT_REPORTS && plan.step.stopsAtStatics) run.each("reportTurns", due);
  if (reports & CROSSED) {
    encodeSweptRefit(run, PAST_PATHS);
    encodeListing(run, LATER_LISTING);
    run.each("reportCrossings", leaves);
  }
  run.each("reportBodies", due);
  if (reports & BROKE) run.each("reportJoints", plan.joints?.slotCount ?? 0);
  runPasses(plan.step, "report");
  if (reports & LISTED) run.each("pickContacts", plan.colliderCount / 8);
  if (reports & LISTED) run.each("listContacts", contacts);
  run.groups("checkReports", 1);
  runPasses(plan.step, "afterReports");
}

function encodeSolve(run: Dispatcher, plan: DevicePlan): void {
  const { due, contacts, colors, hasFewOverflows, tailGroups } = run.workload;
  const { joints, isSmall, integratesInColor } = plan;
  const { substeps, bounces } = plan.step;
  if (isSmall && !bounces && !joints) return run.groups("solveInTurn", 1, PHASE_COUNT * WHOLE_SOLVE);
  const counts = joints?.colorCounts;
  // The colours from this one on are left to one workgroup.
  let tail = OVERFLOW - 1;
  while (isSmall && tail > 0 && !counts?.[tail - 1]) tail--;

  /** The colours from `first` on, then the overflow constraints, whose sums the next integration takes in. */
  const iterate = (phase: number, first = 0): void => {
    if (counts) {
      for (let color = FIRST_OWN_COLOR; color < SERIAL; color++)
        run.each("solveWithJoints", counts[color], phase + PHASE_COUNT * color);
      run.each("solveSerial", counts[SERIAL], phase);
      run.charge(SERIAL_JOINT_THREADS * counts[SERIAL]);
    }
    for (let color = first; color < tail; color++) {
      const threads = colors[color] + (counts?.[color] ?? 0);
      run.each(counts?.[color] ? "solveWithJoints" : "solveColor", threads, phase + PHASE_COUNT * color);
    }
    if (isSmall) return run.groups("solveInTurn", 1, phase + PHASE_COUNT * tail);
    if (hasFewOverflows) return run.groups("solveInTurn", tailGroups, phase + PHASE_COUNT * tail);
    run.each("solveInTurn", colors[tail], phase + PHASE_COUNT * LAST_COLOR_ALONE, WIDE_GROUP);
    run.each("solveInTurn", colors[OVERFLOW], phase + PHASE_COUNT * OVERFLOW, WIDE_GROUP);
  };
  if (bounces) run.each("listCandidates", contacts);
  iterate(WARM_START_PHASE);
  for (let substep = 0; substep < substeps; substep++) {
    const place = substep === 0 ? AFTER_WARM_START : BETWEEN_SUBSTEPS;
    const phase = substep < substeps - 1 ? BIASED_PHASE : RELAX_PHASE;
    if (integratesInColor) run.each("solveFirstColor", Math.max(due - colors[0], due / 2), phase + PHASE_COUNT * place);
    else run.each("integrate", due, place);
    if (bounces) {
      run.each("resolveStrikes", due, substep === 0 ? FIRST_ROUND : substep & 1);
      run.each("findStrikes", due, 1 - (substep & 1));
    }
    iterate(phase, Number(integratesInColor));
  }
  run.each("integrate", due, AFTER_SUBSTEPS);
  if (!bounces) return;
  run.each("resolveStrikes", due, LAST_ROUND);
  run.each("tallyStrikes", due);
}

function encodeSweeps(run: Dispatcher, { step }: DevicePlan): void {
  const { leaves, due } = run.workload;
  const stopAtStatics = (isBulletsOnly: boolean): void => {
    if (!step.stopsAtStatics) return;
    run.each("stopAtStatics", leaves, Number(isBulletsOnly));
    run.each("clampToImpact", due, Number(!isBulletsOnly));
  };
  const stopAtMovers = (only: number): void => {
    run.each("stopAtMovers", leaves, only);
    run.each("stopAtMovers", leaves, only | OFFERS_CARRIER);
    run.each("clampToImpact", due);
  };
  if (step.stopsAtStatics || step.stopsAtKinematics || step.stopsBullets) run.stage("sweeps");
  if (step.stopsAtKinematics) {
    encodeSweptRefit(run, KINEMATIC_PATHS);
    stopAtMovers(ONLY_KINEMATICS);
  }
  stopAtStatics(false);
  if (step.stopsBullets) {
    encodeSweptRefit(run, COMING_PATHS);
    for (let round = 0; round < BULLET_ROUNDS; round++) stopAtMovers(ONLY_BULLETS);
    if (step.stopsAtKinematics) stopAtMovers(ONLY_BULLETS | ONLY_KINEMATICS);
    stopAtStatics(true);
  }
  if (step.stopsAtStatics) run.each("goOn", leaves);
}
