import {
  BROKE,
  BULLET_ROUNDS,
  CROSSED,
  ENDED,
  FIRST_OWN_COLOR,
  KEY_BITS,
  LISTED,
  OVERFLOW,
  RADIX_BITS,
  SERIAL,
  SPACED_KEY_BITS,
} from "../../model/constants.ts";
import { CONTACT_REPORTS, runPasses } from "../../model/step-plan.ts";
import {
  AFTER_SUBSTEPS,
  AFTER_WARM_START,
  BETWEEN_SUBSTEPS,
  BIASED_PHASE,
  FIRST_ROUND,
  LAST_COLOR_ALONE,
  LAST_ROUND,
  OFFERS_CARRIER,
  ONLY_BULLETS,
  ONLY_KINEMATICS,
  PHASE_COUNT,
  PYRAMID_FAN,
  PYRAMID_TOP,
  RELAX_PHASE,
  SCAN_TILE,
  SORT_BLOCK,
  WARM_START_PHASE,
  WHOLE_SOLVE,
  WIDE_GROUP,
} from "../../shaders/constants.ts";
import { blockCounters } from "./buffer-table.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { KernelName } from "./kernels.ts";
import type { DevicePlan } from "./plan.ts";
import { isShared, sharesPasses, type Workload } from "./workload.ts";

/** A world of up to so many bodies and colliders is solved by one workgroup. It must follow from the world alone. */
const SMALL_WORLD = 2048;
/** One thread may solve all the serial joints in turn. Each then takes as long as this many threads do side by side. */
const SERIAL_JOINT_THREADS = 1024;

/**
 * One step, as a list of passes. Nothing here depends on a result: the kernels read their true item
 * counts on the device. Odd and even steps swap the two pair lists.
 */
export function encodeStep(run: Dispatcher, plan: DevicePlan, workload: Workload, isOdd: boolean): void {
  const { pairs, contacts, awake } = workload;
  const { bodyCount: bodies, colliderCount: colliders, step } = plan;
  const joints = plan.joints?.slotCount ?? 0;
  encodeTree(run, plan, workload.sorts);

  run.flipped = isOdd;
  run.stage("pairs");
  run.each("findPairs", colliders);
  run.each("checkPairs", Math.max(bodies, 1));
  run.each("clearJointFilter", joints);
  run.each("fillJointFilter", joints);
  if (joints > 0) run.each("applyJointFilter", pairs);

  if (step.allowSleep) {
    run.stage("sleep");
    if (step.fieldsWake) run.each("wakeByFields", bodies);
    if (step.hasEdits) run.each("wakeByFormerContacts", colliders);
    run.each("wakeByContacts", pairs);
    run.each("wakeByJoints", joints);
  }

  run.stage("manifolds");
  if (step.hasOneWays) run.each("recallPassages", pairs);
  run.each("collide", pairs);
  // Few contacts are with what has seams.
  for (const kernel of ["listSeams", "markGhosts", "unwedge"] as const) run.each(kernel, contacts / 4);
  runPasses(step, "afterManifolds");

  run.stage("coloring");
  run.each("holdJoints", joints);
  run.each("carry", contacts);
  if (workload.hasFewBids && sharesPasses(run)) run.groups("allRounds", 1);
  else for (let round = 0; round <= step.colorRounds; round++) run.each("round", contacts / 4, round);
  run.each("count", contacts);
  const hasFewBlocks = isShared(run, blockCounters(contacts));
  if (!hasFewBlocks) run.each("scanBlocks", blockCounters(contacts));
  run.groups("checkContacts", 1, Number(hasFewBlocks));
  runPasses(step, "beforeForces");

  run.stage("prepare");
  run.each("stiffenJoints", joints);
  run.each("loadBodies", bodies);
  run.each("forces", awake);
  run.each("prepare", contacts);
  run.each("prepareJoints", joints);

  run.stage("solve");
  encodeSolve(run, plan, workload);
  encodeSweeps(run, plan);

  run.stage("settle");
  if (step.warmStartScale !== 1 || step.keptShare !== 1) run.each("storeImpulses", pairs);
  run.each("finishJoints", joints);
  run.each("storeBodies", bodies);

  if (step.checksSleep) {
    run.stage("sleep");
    run.each("plantIslands", bodies);
    run.each("joinIslands", pairs);
    run.each("joinJoints", joints);
    run.each("markIslands", bodies);
    run.each("sleepIslands", bodies);
  }
  runPasses(step, "afterSolve");
  encodeReports(run, plan, workload, isOdd);
}

/** The end of a step. Up to its checkpoint it changes nothing that it reads, so it can be run again by itself. */
export function encodeReports(run: Dispatcher, plan: DevicePlan, { pairs }: Workload, isOdd: boolean): void {
  const { bodyCount: bodies, colliderCount: colliders } = plan;
  const { reports, restartsTouches } = plan.step;
  run.flipped = isOdd;
  run.stage("reports");
  if (reports & ENDED && !restartsTouches) run.each("reportLostContacts", colliders);
  if (reports & CONTACT_REPORTS && plan.step.switchesOff) run.each("touchSwitchedOff", pairs);
  if (reports & CONTACT_REPORTS) run.each("reportContacts", pairs);
  if (reports & CONTACT_REPORTS && plan.step.stopsAtStatics) run.each("reportTurns", bodies);
  if (reports & CROSSED) {
    encodeRefit(run, colliders, "sweepLeaves", 1);
    run.each("reportCrossings", colliders);
  }
  run.each("reportBodies", bodies);
  if (reports & BROKE) run.each("reportJoints", plan.joints?.slotCount ?? 0);
  runPasses(plan.step, "report");
  if (reports & LISTED) run.each("listContacts", pairs);
  run.groups("checkReports", 1);
  runPasses(plan.step, "afterReports");
  run.flipped = false;
}

/** Brings the tree up to date with where the colliders are. For a query, that changes nothing that a step depends on. */
export function encodeTree(run: Dispatcher, plan: DevicePlan, isRebuilt: boolean, isForQuery = false): void {
  const { colliderCount: colliders, step } = plan;
  run.stage("bounds");
  if (isRebuilt || !isForQuery) run.each("bounds", colliders, Number(isForQuery));
  if (isRebuilt) {
    run.stage("sort");
    run.each("sortKeys", colliders);
    encodeSort(run, colliders, step.hasSpaces ? SPACED_KEY_BITS : KEY_BITS);
    run.each("link", colliders);
  }
  run.stage("refit");
  encodeRefit(run, colliders, "fitLeaves", Number(isForQuery));
}

/** Sorts `sortItems` by key, stably. The number of digits is even, so the items end in the buffer they began in. */
export function encodeSort(run: Dispatcher, count: number, keyBits = KEY_BITS): void {
  const blocks = Math.ceil(count / SORT_BLOCK);
  const tiles = Math.ceil((blocks << RADIX_BITS) / SCAN_TILE);
  for (let digit = 0; digit < keyBits / RADIX_BITS; digit++) {
    run.groups("rank", blocks, digit);
    // The last tile's total is never read.
    run.groups("reduce", tiles - 1);
    run.groups("scan", tiles);
    run.each("scatter", count, digit);
    run.flipped = !run.flipped;
  }
}

/** Fits the tree's boxes again, with `fit` for its leaves. */
export function encodeRefit(run: Dispatcher, leaves: number, fit: KernelName, argument = 0): void {
  run.each(fit, leaves, argument);
  for (let level = 0, size = leaves; size > PYRAMID_TOP; level++) {
    size = Math.ceil(size / PYRAMID_FAN);
    if (isShared(run, size)) {
      run.groups("raiseTop", 1, level);
      break;
    }
    run.each("raisePyramid", size, level);
  }
  run.each("fitBranches", leaves - 1);
}

function encodeSolve(run: Dispatcher, plan: DevicePlan, { awake, colors, hasShortTail }: Workload): void {
  const { bodyCount: bodies, joints } = plan;
  const { substeps, bounces } = plan.step;
  const isSmall = Math.max(bodies, plan.colliderCount) <= SMALL_WORLD;
  if (isSmall && !bounces && !joints) return run.groups("solveInTurn", 1, PHASE_COUNT * WHOLE_SOLVE);
  const counts = joints?.colorCounts;
  // The colours from this one on are left to one workgroup.
  let tail = OVERFLOW - 1;
  while (isSmall && tail > 0 && !counts?.[tail - 1]) tail--;

  /** The colours in turn, then the overflow constraints, whose sums the next per-body kernel takes in. */
  const iterate = (kernel: KernelName, withJoints: KernelName, phase: number): void => {
    if (counts) {
      for (let color = FIRST_OWN_COLOR; color < SERIAL; color++) run.each(withJoints, counts[color], color);
      run.each("solveSerial", counts[SERIAL], phase);
      run.charge(SERIAL_JOINT_THREADS * counts[SERIAL]);
    }
    for (let color = 0; color < tail; color++)
      run.each(counts?.[color] ? withJoints : kernel, colors[color] + (counts?.[color] ?? 0), color);
    if (isSmall || (hasShortTail && sharesPasses(run))) return run.groups("solveInTurn", 1, phase + PHASE_COUNT * tail);
    run.each("solveInTurn", colors[tail], phase + PHASE_COUNT * LAST_COLOR_ALONE, WIDE_GROUP);
    run.each("solveInTurn", colors[OVERFLOW], phase + PHASE_COUNT * OVERFLOW, WIDE_GROUP);
  };
  if (bounces) run.each("listCandidates", 2 * bodies);
  iterate("warmStart", "warmStartWithJoints", WARM_START_PHASE);
  for (let substep = 0; substep < substeps; substep++) {
    run.each("integrate", awake, substep === 0 ? AFTER_WARM_START : BETWEEN_SUBSTEPS);
    if (bounces) {
      run.each("resolveStrikes", bodies, substep === 0 ? FIRST_ROUND : substep & 1);
      run.each("findStrikes", bodies, 1 - (substep & 1));
    }
    if (substep < substeps - 1) iterate("solveBiased", "solveBiasedWithJoints", BIASED_PHASE);
    else iterate("relax", "relaxWithJoints", RELAX_PHASE);
  }
  run.each("integrate", awake, AFTER_SUBSTEPS);
  if (!bounces) return;
  run.each("resolveStrikes", bodies, LAST_ROUND);
  run.each("tallyStrikes", bodies);
}

function encodeSweeps(run: Dispatcher, { bodyCount: bodies, colliderCount: colliders, step }: DevicePlan): void {
  const stopAtStatics = (isBulletsOnly: boolean): void => {
    if (!step.stopsAtStatics) return;
    run.each("stopAtStatics", colliders, Number(isBulletsOnly));
    run.each("clampToImpact", bodies, Number(!isBulletsOnly));
  };
  const stopAtMovers = (only: number): void => {
    run.each("stopAtMovers", colliders, only);
    run.each("stopAtMovers", colliders, only | OFFERS_CARRIER);
    run.each("clampToImpact", bodies);
  };
  if (step.stopsAtStatics || step.stopsAtKinematics || step.stopsBullets) run.stage("sweeps");
  if (step.stopsAtKinematics) {
    encodeRefit(run, colliders, "sweepLeaves");
    stopAtMovers(ONLY_KINEMATICS);
  }
  stopAtStatics(false);
  if (step.stopsBullets) {
    encodeRefit(run, colliders, "sweepLeaves");
    for (let round = 0; round < BULLET_ROUNDS; round++) stopAtMovers(ONLY_BULLETS);
    if (step.stopsAtKinematics) stopAtMovers(ONLY_BULLETS | ONLY_KINEMATICS);
    stopAtStatics(true);
  }
  if (step.stopsAtStatics) run.each("goOn", colliders);
}
