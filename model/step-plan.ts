import {
  BEGAN,
  BROKE,
  CROSSED,
  DEEP_SIZES,
  ENDED,
  FAR_SIZES,
  HIT,
  LISTED,
  MAX_PUSH_SPEED,
  MOST_SEARCHED,
  SOLVED,
  STEPS_PER_SLEEP_CHECK,
  STEPS_PER_WHOLE_CHECK,
  UNIT_SIZE_CODE,
} from "./constants.ts";
import type { ForceField } from "./force-field.ts";
import type { Vec2 } from "./math/vec2.ts";
import type { Model } from "./model.ts";

/** Contacts are springs of so many cycles a step for each of the option's `substeps`. Stiffer ones keep a pile from resting. */
const CONTACT_CYCLES = 0.263;
/** A contact with a body that cannot yield bears the whole pile, and can be this much stiffer. */
const ANCHORED_HERTZ_FACTOR = 2;
/**
 * A contact's spring creeps toward its depth at this rate, 1/s. That is a damping ratio of 200 by default, which moves
 * the damping down to the slow modes of a deep pile.
 */
const CONTACT_RECOVERY_RATE = 1.5;
/**
 * Rigid joints are springs at this share of the substep rate, so hω = 0.88. An iteration is itself a spring of hω = 1 under a
 * heavy load, and only a softer one damps that.
 */
const JOINT_HERTZ_PER_SUBSTEP_RATE = 0.14;
const JOINT_DAMPING_RATIO = 13;

/** Nothing bounces that is slower than gravity makes it in so many substeps, since that is how a body rests. */
const MIN_BOUNCE_SUBSTEPS = 4;

/** The most that a body turns in a step, for each of the option's `substeps`, rad. */
const MAX_TURN = 0.5;

/**
 * A step below this share of `timeStep` counts for less in the next warm start. Part of an impulse is a force times
 * the substep, and part corrects a velocity however short that is. Scaled up to a full step, that part would explode.
 */
const SHORT_STEP_SHARE = 0.5;

/** A round colours at most one new contact of each body. */
const USUAL_COLOR_ROUNDS = 4;
/** For a step in which many colliders are new, and so are all their contacts. At most 31. */
const BULK_COLOR_ROUNDS = 24;
const BULK_SHARE = 1 / 16;
/** For every step of a world with spaces, so that what happens in one does not depend on what is new in another. */
const SPACED_COLOR_ROUNDS = 8;

/** The reports that are made from the pair list. */
export const CONTACT_REPORTS = BEGAN | ENDED | CROSSED | HIT | SOLVED | LISTED;

/**
 * What a plugin does in one step, at the places that it names. On the CPU a pass does the work, and on the GPU it
 * records its dispatches. After an overflow it is asked to record them again, and they take effect once.
 */
export interface Passes {
  /** They only look on, so a step in which everything sleeps need not be taken for them. */
  readonly isPassive?: boolean;
  /** Its code must see each contact of these categories, so their bodies go on from no impact that has none. */
  readonly contactMask?: number;
  /** On the GPU: whether it may switch contacts off, may make them bounce, and needs the totals of their impulses. */
  readonly readsTotals?: boolean;
  readonly switchesOff?: boolean;
  readonly bounces?: boolean;
  /** Nothing has been done yet. It may change bodies. */
  readonly beforeStep?: () => void;
  /** The step was refused. This takes back what `beforeStep` has done. */
  readonly afterRefusal?: () => void;
  /** The manifolds are made. This one alone may take effect twice, so it writes only what each step makes anew. */
  readonly afterManifolds?: () => void;
  /** The step is certain to be taken, and no body has moved. */
  readonly beforeForces?: () => void;
  /** The bodies have moved, and some may have fallen asleep. */
  readonly afterSolve?: () => void;
  /** This pass may add reports, and changes nothing else. */
  readonly report?: () => void;
  /** The step is over. It may change bodies, as an edit before the next step would. */
  readonly afterReports?: () => void;
}

type Place =
  | "beforeStep"
  | "afterRefusal"
  | "afterManifolds"
  | "beforeForces"
  | "afterSolve"
  | "report"
  | "afterReports";

/** What the world's options say about stepping. */
export interface StepSettings {
  gravityX: number;
  gravityY: number;
  timeStep: number;
  substeps: number;
  restitutionThreshold: number;
  hitThreshold: number;
  maxSpeed: number;
  continuous: boolean;
  /** BEGAN and the rest: what someone listens for. */
  reports: number;
  /** Whether a program's hook sees each contact. */
  isHooked: boolean;
  allowSleep: boolean;
  autoClearForces: boolean;
  /** Bodies whose origins are outside it leave the world. */
  bounds: { readonly min: Vec2; readonly max: Vec2 } | undefined;
  fields: readonly ForceField[];
  passes: readonly Passes[];
}

/**
 * A damped spring integrated implicitly over a substep h (Catto, "Soft Constraints", 2011, and
 * "Solver2D", 2024). With ω = 2π hertz, damping ratio ζ and a = hω (2ζ + hω):
 *
 *   Δλ = -m · massScale · (v + biasRate · s) - (1 - massScale) · λ
 *   biasRate = ω / (2ζ + hω),  massScale = a / (1 + a)
 */
export class Softness {
  /** 1/s. */
  biasRate = 0;
  massScale = 1;
  /** The spring of a row with the mass m bears the impulse λ at a depth of λ · compliance / m, s. */
  compliance = 0;

  tune(hertz: number, dampingRatio: number, substep: number): void {
    const omega = 2 * Math.PI * hertz;
    const damping = 2 * dampingRatio + substep * omega;
    const a = substep * omega * damping;
    this.biasRate = omega / damping;
    this.massScale = a / (1 + a);
    this.compliance = 1 / (a * this.biasRate);
  }
}

const wakes = (field: ForceField): boolean => field.wakes;
const isActive = (passes: Passes): boolean => !passes.isPassive;

export function runPasses({ passes }: Pick<StepPlan, "passes">, place: Place): void {
  for (let i = 0; i < passes.length; i++) passes[i][place]?.();
}

/** Every number that one step depends on, worked out once for either engine. */
export class StepPlan {
  tick = 0;
  stepNumber = 0;
  /** The length of a metre. */
  unit = 1;
  gravityX = 0;
  gravityY = 0;
  /** The solver's own, of one iteration each: two for each of the option's, and one that relaxes. */
  substeps = 1;
  /** The length of a substep, s. */
  substep = 0;
  /** Substeps and steps a second. */
  substepRate = 0;
  stepRate = 0;
  /** The substep over which the impulses that are kept between steps act, s. It stays as it is first set. */
  keptSubstep = 0;
  /** This substep's length over that one's: kept impulses scale by it. */
  warmStartScale = 1;
  /** The share that this step's impulses have in those that are kept. The rest is what it started from. */
  keptShare = 1;
  /** So an impulse that went from `start` to `end` is kept as startWeight · start + endWeight · end. */
  startWeight = 0;
  endWeight = 1;
  /** Each threshold is the greater of a fixed speed and one that shrinks with a small body. Only the default one shrinks, m/s. */
  restitutionThreshold = 0;
  shrinkingRestitutionThreshold = 0;
  hitThreshold = 0;
  shrinkingHitThreshold = 0;
  maxSpeed = 0;
  maxSpin = 0;
  /** The most overlap that a contact projects out in this step, m. */
  maxPush = 0;
  /** Whether bodies are swept against static shapes and kinematic ones, and bullets against the rest. */
  stopsAtStatics = false;
  stopsAtKinematics = false;
  stopsBullets = false;
  /** The time for which fast colliders look ahead for contacts: the step, or 0, s. */
  lookAhead = 0;
  /** What is listened for and can happen. */
  reports = 0;
  /** Whether the solver adds up the impulses of the pairs that report. */
  talliesImpulses = false;
  /** True in the first step that begins and ends are listened for: every pair that touches then begins. */
  restartsTouches = false;
  listensForTouches = false;
  /** Whether a collider reported in the last step. If it has gone since, its contacts have yet to end. */
  hadReporters = false;
  /** For contacts between two dynamic bodies. */
  readonly softness = new Softness();
  /** For contacts with a static or kinematic body. */
  readonly anchoredSoftness = new Softness();
  readonly jointSoftness = new Softness();
  /** Whether many colliders are new. */
  isBulk = false;
  colorRounds = USUAL_COLOR_ROUNDS;
  /** False if no collider has restitution, so that the rounds of bounces can be left out. */
  bounces = false;
  hasOneWays = false;
  hasSpaces = false;
  /** These two are those of all its passes. */
  contactMask = 0;
  switchesOff = false;
  /** These four are the model's. */
  addedCount = 0;
  hasEdits = false;
  isShifted = false;
  wakesAll = false;
  /** Stands for the contacts that a program sees in each step. Their bodies never rest, so when it changes all bodies thaw. */
  watched = 0;
  thawsAll = false;
  isHooked = false;
  /** Whether a field has changed, and wakes what it reaches. */
  fieldsWake = false;
  /** Whether it must be taken even if every body sleeps. */
  isNeeded = false;
  allowSleep = false;
  checksSleep = false;
  /** Whether that check is certain to take in the resting bodies. */
  checksWhole = false;
  /** Whether each contact that is under strain overloads its resting body. */
  relieves = false;
  /** How far a body that is OVERLOADED thaws others along each axis, in multiples of their sizes. */
  deepSizesX = 0;
  deepSizesY = 0;
  autoClearForces = true;
  bounds: StepSettings["bounds"];
  fields: StepSettings["fields"] = [];
  passes: StepSettings["passes"] = [];
  typicalSizeCode = UNIT_SIZE_CODE;
  /** Of the Morton grid: a power of two, with cells about as wide as a typical collider. */
  cellsPerUnit = 1;

  /** Plans the model's coming step, of `dt` > 0 seconds. */
  update(model: Model, settings: StepSettings, dt: number): void {
    const substeps = 2 * settings.substeps + 1;
    const substep = dt / substeps;
    this.planReports(model, settings.reports);
    this.describe(model);
    this.stopsAtStatics = settings.continuous && model.staticCount > 0;
    this.stopsAtKinematics = settings.continuous && model.kinematicCount > 0;
    this.stopsBullets = settings.continuous && model.bulletCount > 0;
    this.lookAhead = settings.continuous ? dt : 0;
    this.gravityX = settings.gravityX;
    this.gravityY = settings.gravityY;
    this.substeps = substeps;
    this.keptSubstep ||= settings.timeStep / substeps;
    this.warmStartScale = substep / this.keptSubstep;
    this.keptShare = Math.min(1, dt / (SHORT_STEP_SHARE * settings.timeStep));
    this.startWeight = (1 - this.keptShare) / this.warmStartScale;
    this.endWeight = this.keptShare / this.warmStartScale;
    this.substep = substep;
    this.substepRate = 1 / substep;
    this.stepRate = 1 / dt;
    this.planThresholds(settings);
    this.maxSpeed = settings.maxSpeed;
    this.maxSpin = (MAX_TURN * settings.substeps) / dt;
    this.maxPush = dt * Math.min(MAX_PUSH_SPEED * model.unit, settings.maxSpeed);
    this.allowSleep = settings.allowSleep;
    this.checksSleep = settings.allowSleep && (this.hasSpaces || model.tick % STEPS_PER_SLEEP_CHECK === 0);
    this.relieves = model.tick % STEPS_PER_WHOLE_CHECK === 0;
    this.checksWhole = this.relieves || this.hasSpaces || model.bodies.slotCount <= MOST_SEARCHED;
    this.autoClearForces = settings.autoClearForces;
    this.bounds = settings.bounds;
    this.fields = settings.fields;
    this.planPasses(settings.passes);
    this.fieldsWake = settings.fields.some(wakes);
    this.isHooked = settings.isHooked;
    const watched = 4 * (this.contactMask >>> 0) + (settings.reports & SOLVED ? 2 : 0) + Number(this.isHooked);
    this.thawsAll = this.wakesAll || watched !== this.watched;
    this.watched = watched;
    this.isNeeded =
      this.hasEdits || this.thawsAll || this.fieldsWake || this.restartsTouches || this.passes.some(isActive);

    // A short step keeps the usual stiffness, so that a pile does not breathe. A long one must soften.
    const rate = 1 / Math.max(dt, settings.timeStep);
    const hertz = CONTACT_CYCLES * settings.substeps * rate;
    const dampingRatio = (Math.PI * hertz) / CONTACT_RECOVERY_RATE;
    this.softness.tune(hertz, dampingRatio, substep);
    this.anchoredSoftness.tune(ANCHORED_HERTZ_FACTOR * hertz, dampingRatio, substep);
    this.jointSoftness.tune(JOINT_HERTZ_PER_SUBSTEP_RATE * substeps * rate, JOINT_DAMPING_RATIO, substep);
  }

  /** Fills in what depends on the model alone, which is all that building a tree needs. */
  describe(model: Model): void {
    this.tick = model.tick;
    this.stepNumber = model.stepCount;
    this.unit = model.unit;
    this.hasEdits = model.hasEdits;
    this.isShifted = model.isShifted;
    this.wakesAll = model.wakesAll;
    this.isBulk = model.renewedCount > BULK_SHARE * model.colliders.liveCount;
    this.hasSpaces = model.spacedCount > 0;
    this.colorRounds = this.hasSpaces ? SPACED_COLOR_ROUNDS : this.isBulk ? BULK_COLOR_ROUNDS : USUAL_COLOR_ROUNDS;
    this.bounces = model.bouncyCount > 0;
    this.hasOneWays = model.oneWayCount > 0;
    this.addedCount = model.addedCount;

    this.typicalSizeCode = model.typicalSizeCode;
    const octaves = Math.max(-30, Math.min(30, ((this.typicalSizeCode - UNIT_SIZE_CODE) >> 2) + 1));
    this.cellsPerUnit = octaves >= 0 ? 1 / (1 << octaves) : 1 << -octaves;
  }

  private planThresholds({ gravityX, gravityY, restitutionThreshold, hitThreshold }: StepSettings): void {
    const gravity = Math.sqrt(gravityX * gravityX + gravityY * gravityY);
    const restingSpeed = MIN_BOUNCE_SUBSTEPS * this.substep * gravity;
    // With no gravity, a load may lie in any direction.
    const narrowing = gravity && (DEEP_SIZES - FAR_SIZES) / gravity;
    this.deepSizesX = DEEP_SIZES - narrowing * Math.abs(gravityY);
    this.deepSizesY = DEEP_SIZES - narrowing * Math.abs(gravityX);
    this.shrinkingRestitutionThreshold = restitutionThreshold === this.unit ? this.unit : 0;
    this.restitutionThreshold = Math.max(restitutionThreshold - this.shrinkingRestitutionThreshold, restingSpeed);
    this.shrinkingHitThreshold = hitThreshold === this.unit ? this.unit : 0;
    this.hitThreshold = hitThreshold - this.shrinkingHitThreshold;
  }

  private planPasses(all: readonly Passes[]): void {
    this.passes = all;
    this.contactMask = 0;
    this.switchesOff = false;
    for (let i = 0; i < all.length; i++) {
      this.contactMask |= all[i].contactMask ?? 0;
      this.switchesOff ||= all[i].switchesOff === true;
      this.bounces ||= all[i].bounces === true;
    }
  }

  private planReports(model: Model, wanted: number): void {
    const hasReporters = model.reportingCount > 0;
    this.reports = hasReporters || this.hadReporters ? wanted : wanted & ~CONTACT_REPORTS;
    if (model.sensorCount === 0) this.reports &= ~CROSSED;
    if (model.breakableCount > 0) this.reports |= BROKE;
    this.hadReporters = hasReporters;
    this.restartsTouches = (wanted & BEGAN) !== 0 && !this.listensForTouches;
    this.listensForTouches = (wanted & BEGAN) !== 0;
    this.talliesImpulses = (this.reports & CONTACT_REPORTS) !== 0;
  }
}

/** For a contact whose speeds that matter are `speedScale` times the usual. */
export const restitutionThresholdOf = (plan: StepPlan, speedScale: number): number =>
  Math.max(plan.restitutionThreshold, plan.shrinkingRestitutionThreshold * speedScale);

export const hitThresholdOf = (plan: StepPlan, speedScale: number): number =>
  plan.hitThreshold + plan.shrinkingHitThreshold * speedScale;
