import type { Blast } from "../../cpu-reference/forces/blast.ts";
import type { Hooks } from "../../cpu-reference/narrow-phase/hooks.ts";
import type { RayCaster } from "../../cpu-reference/queries/cast-rays.ts";
import { MAX_PAIRS, MAX_PAIRS_PER_COLLIDER, MAX_PARTNERS } from "../../model/constants.ts";
import type { WorldEdit } from "../../model/edit-world.ts";
import type { QueryFilter } from "../../model/query-filter.ts";
import type { Listing, StepReports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { RayHits } from "../api/queries.ts";
import type { WorldGpu } from "../api/world.ts";
import { ScreeError } from "../input/error.ts";
import type { Item } from "../snapshot/item.ts";
import type { SnapshotData } from "../snapshot/snapshot-data.ts";
import type { AttributeDriver } from "../stores/attribute.ts";
import type { EditListener } from "../stores/edit-listener.ts";

/** Slots that the model's tables are about to have. */
export type SlotCounts = Partial<Record<"bodies" | "colliders" | "vertices" | "joints" | "pairs" | "contacts", number>>;

/** Some bodies to bring up to date. `onRead` hears of each once it has been. */
export interface PartialRead {
  readonly slots: readonly number[];
  readonly onRead: (slot: number) => void;
}

/** What steps a model. */
export interface Backend extends EditListener {
  readonly kind: "gpu" | "cpu";
  readonly gpu: WorldGpu | undefined;
  /** The step that the model's poses and velocities describe. */
  readonly syncedStep: number;
  readonly attributes: AttributeDriver;
  readonly contactCount: number;
  /** Of the latest step to finish, if steps are timed. */
  readonly times: StepTimes | undefined;
  readonly listing: Listing;
  readonly oldestReportTick: number;
  /** Whether a step could not be taken, so that it stands at its last whole one until it is restored. */
  readonly isStalled: boolean;
  /** The tick from which the model's stamps are still to be acted on. */
  readonly dueFrom: number;
  /** Called once if the device is lost. */
  onLost: ((message: string) => void) | undefined;
  /** Has the loads measured from now on, and gives their buffer. */
  watchLoads: (() => GPUBuffer) | undefined;
  /** Only a back end that steps on the host has them. */
  readonly hooks: Hooks | undefined;

  /** Throws, changing nothing, if a model of this size cannot be held. */
  reserve(counts: SlotCounts): void;
  editWorld(edit: WorldEdit): void;
  /** `fixturesOf` gives the colliders of each of a body's fixtures. */
  blast(blast: Blast, fixturesOf: (body: number) => (readonly number[])[]): void;

  /** Throws if the device has failed or stalled. */
  assertHealthy(): void;
  /** If the step cannot be taken, it calls `takeBack`: at once, or on a device when it hears of that, the newest step first. */
  step(plan: StepPlan, takeBack: () => void): void;
  /** Resolves once the model, or a part, describes the last whole step. It rejects if the device has failed, and not for a stall. */
  catchUp(part?: PartialRead): Promise<void>;
  /** The step that one body describes. */
  syncedStepOf(slot: number): number;
  /** The state that only it knows. It is loaded after the model's tables. */
  declareState(): Item<SnapshotData>[];
  /** Before the model's tables are replaced. */
  beginRestore(): void;
  /** The next step's reports, if they have arrived. They are valid until the next step. */
  takeReports(): StepReports | undefined;
  /** Fills in `hits`. `caster` is the host's, for a back end whose state is the host's. */
  castRays(rays: ArrayLike<number>, filter: QueryFilter, hits: RayHits, caster: RayCaster): Promise<void>;
  /** Takes in any finished read-back. Returns false if the device is too far behind to be given more steps. */
  beginFrame(): boolean;
  /** Starts a read-back: of all, or under `readBack: false` of what is tracked. */
  endFrame(tracked: PartialRead | undefined): void;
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

export interface StepTimes {
  readonly gpuMs?: number;
  readonly stageMs: Readonly<Record<string, number>>;
}
