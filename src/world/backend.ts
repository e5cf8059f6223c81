import { MAX_PAIRS, MAX_PAIRS_PER_COLLIDER, MAX_PARTNERS } from "../../cpu-reference/constants.ts";
import type { Reports } from "../../cpu-reference/events/reports.ts";
import type { Operands } from "../../cpu-reference/model/edit-bodies.ts";
import type { WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import type { Hooks } from "../../cpu-reference/narrow-phase/hooks.ts";
import type { QueryFilter, RayCaster } from "../../cpu-reference/queries/cast-rays.ts";
import type { StepPlan } from "../../cpu-reference/step-plan.ts";
import { ScreeError } from "../error.ts";
import type { Image } from "../snapshot/image.ts";
import type { Vec2 } from "../vec2.ts";
import type { WorldGpu } from "./api.ts";
import type { RayHits } from "./query-api.ts";

/** The contacts of a step. Their points are measured from `origin`, a value that the model's has had. */
export interface Listing {
  readonly reports: Reports;
  /** The tick after that step. */
  readonly tick: number;
  readonly origin: Vec2;
}

/** All that one step has to tell. */
export interface StepReports {
  readonly reports: Reports;
  readonly tick: number;
  readonly step: number;
  readonly origin: Vec2;
  /** See `StepPlan`. */
  readonly restartsTouches: boolean;
}

/** Slots that the model's tables are about to have. */
export interface SlotCounts {
  bodies: number;
  colliders: number;
  vertices: number;
  joints: number;
  pairs?: number;
  contacts?: number;
}

/** What steps a model. The world writes to the model's tables, then tells its back end what changed. */
export interface Backend {
  readonly kind: "gpu" | "cpu";
  readonly gpu: WorldGpu | undefined;
  /** The step that the model's poses and velocities describe. */
  readonly syncedStep: number;
  readonly contactCount: number;
  /** The contacts of step `syncedStep`, if the plans list them. */
  readonly listing: Listing;
  /** The tick of the oldest step whose reports have yet to be taken, or Infinity. */
  readonly oldestReportTick: number;
  /** Whether a step could not be taken, so that it stands at its last whole one until it is restored. */
  readonly isStalled: boolean;
  /** The tick from which the model's stamps are still to be acted on. */
  readonly dueFrom: number;
  /** Called once if the device is lost. */
  onLost: ((message: string) => void) | undefined;
  /** Only a back end that steps on the host has them. */
  readonly hooks: Hooks | undefined;

  /** Throws, changing nothing, if a model of this size cannot be held. */
  reserve(counts: SlotCounts): void;
  /** `parts` is a set of EDIT_ bits. */
  bodyEdited(slot: number, parts: number, operands: Operands | undefined): void;
  colliderEdited(slot: number): void;
  jointEdited(slot: number): void;
  verticesEdited(first: number, count: number): void;
  editWorld(edit: WorldEdit): void;

  /** Throws if the device has failed or stalled. */
  assertHealthy(): void;
  step(plan: StepPlan): void;
  /** Resolves once the model describes the last whole step. It rejects if the device has failed, and not for a stall. */
  catchUp(): Promise<void>;
  /** Adds what only it knows to an image. It gives false if it has stalled since. */
  capture(image: Image): Promise<boolean> | boolean;
  /** Before the model's tables are replaced, and after. */
  beginRestore(): void;
  restore(image: Image): void;
  /** The next step's reports, if they have arrived. They are valid until the next step. */
  takeReports(): StepReports | undefined;
  /** Fills in `hits`. `caster` is the host's, for a back end whose state is the host's. */
  castRays(rays: ArrayLike<number>, filter: QueryFilter, hits: RayHits, caster: RayCaster): Promise<void>;
  /** Takes in any finished read-back. Returns false if the device is too far behind to be given more steps. */
  beginFrame(): boolean;
  endFrame(): void;
  destroy(): void;
}

export function crowdingError(): ScreeError {
  const limits = `more than ${MAX_PARTNERS} shapes overlap in one place, or the world has over ${MAX_PAIRS} pairs and ${MAX_PAIRS_PER_COLLIDER} for each shape`;
  const filtered = "or thousands of shapes with mixed filters lie in one place";
  return new ScreeError(
    "limit-exceeded",
    `step: ${limits}, ${filtered}. Spread the bodies out, or give them one negative group.`,
  );
}
