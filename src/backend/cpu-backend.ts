import { CpuEngine } from "../../cpu-reference/engine.ts";
import { blast } from "../../cpu-reference/forces/blast.ts";
import type { Hooks } from "../../cpu-reference/narrow-phase/hooks.ts";
import { NO_COLLIDER, type RayCaster } from "../../cpu-reference/queries/cast-rays.ts";
import { Stopwatch } from "../../cpu-reference/stopwatch.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { editWorld, type WorldEdit } from "../../model/edit-world.ts";
import type { Model } from "../../model/model.ts";
import type { QueryFilter } from "../../model/query-filter.ts";
import { type Listing, Reports, type StepReports } from "../../model/reports.ts";
import { runPasses, StepPlan } from "../../model/step-plan.ts";
import type { RayHits } from "../api/queries.ts";
import { ZERO } from "../input/vec2.ts";
import type { Item } from "../snapshot/item.ts";
import { decodeContacts, encodeContacts, type LastContacts } from "../snapshot/listing.ts";
import type { SnapshotData } from "../snapshot/snapshot-data.ts";
import { type Backend, crowdingError, type StepTimes } from "./backend.ts";
import { cpuAttributes } from "./cpu-attributes.ts";
import { boxesItem, pairsItem } from "./cpu-state.ts";

/** The CPU engine steps the model in place, so there is nothing to send, fetch or wait for. */
export class CpuBackend implements Backend {
  readonly kind = "cpu";
  readonly gpu = undefined;
  readonly oldestReportTick = Infinity;
  readonly isStalled = false;
  onLost: Backend["onLost"];
  watchLoads: Backend["watchLoads"];
  readonly engine: CpuEngine;
  readonly attributes: Backend["attributes"];
  /** The plan and the origin of the last step. */
  private plan = new StepPlan();
  private steppedOrigin = ZERO;
  private hasNews = false;
  private hadReports = false;
  private listed: Listing | undefined;

  constructor(
    private readonly model: Model,
    private readonly tracksContacts: boolean,
    isTimed = false,
  ) {
    this.engine = new CpuEngine(model);
    if (isTimed) this.engine.stopwatch = new Stopwatch();
    this.attributes = cpuAttributes(model, this.engine);
  }

  get syncedStep(): number {
    return this.model.stepCount;
  }

  get contactCount(): number {
    return this.engine.coloring.contactCount;
  }

  get times(): StepTimes | undefined {
    const { stopwatch } = this.engine;
    return stopwatch && { stageMs: Object.freeze({ ...stopwatch.stageMs }) };
  }

  get dueFrom(): number {
    return this.model.tick;
  }

  get hooks(): Hooks {
    return this.engine.hooks;
  }

  /** The listing is made on first access. */
  get listing(): Listing {
    if (!this.listed) {
      this.listed = { reports: new Reports(), tick: this.model.tick, origin: this.steppedOrigin };
      this.engine.contactReporter.listAll(this.plan, this.listed.reports);
    }
    return this.listed;
  }

  syncedStepOf(): number {
    return this.syncedStep;
  }

  jointEdited(): void {
    this.model.activity.revision++;
  }

  editWorld(edit: WorldEdit): void {
    editWorld(this.model, edit);
  }

  blast(...[given, fixturesOf]: Parameters<Backend["blast"]>): void {
    blast(this.model, given, fixturesOf);
  }

  step(plan: StepPlan, takeBack: () => void): void {
    if (!this.engine.step(plan)) {
      runPasses(plan, "afterRefusal");
      takeBack();
      throw crowdingError();
    }
    this.plan = plan;
    this.steppedOrigin = this.model.origin;
    this.listed = undefined;
    // What crossed into a sensor in one step must be heard of in the next, even if that has no reports.
    const hasReports = this.engine.reports.count > 0;
    this.hasNews = this.hadReports || hasReports || plan.restartsTouches;
    this.hadReports = hasReports;
  }

  takeReports(): StepReports | undefined {
    if (!this.hasNews) return undefined;
    const { tick, stepNumber: step, restartsTouches } = this.plan;
    this.hasNews = false;
    return { reports: this.engine.reports, tick, step, origin: this.steppedOrigin, restartsTouches };
  }

  castRays(rays: ArrayLike<number>, filter: QueryFilter, hits: RayHits, caster: RayCaster): Promise<void> {
    const { ray } = caster;
    for (let i = 0; i < hits.fractions.length; i++) {
      ray.x = rays[4 * i];
      ray.y = rays[4 * i + 1];
      ray.dx = rays[4 * i + 2] - ray.x;
      ray.dy = rays[4 * i + 3] - ray.y;
      ray.normalX = ray.normalY = 0;
      const collider = caster.castNearest(filter);
      hits.fractions[i] = ray.fraction;
      hits.normals[2 * i] = ray.normalX;
      hits.normals[2 * i + 1] = ray.normalY;
      hits.bodyIndices[i] =
        collider === NO_COLLIDER ? -1 : this.model.colliders.rows[collider * ColliderField.Stride + ColliderField.Body];
    }
    return Promise.resolve();
  }

  catchUp(): Promise<void> {
    return Promise.resolve();
  }

  declareState(): Item<SnapshotData>[] {
    const { model, engine } = this;
    const contacts: Item<SnapshotData, LastContacts> = {
      capture: () => ({ contactCount: this.contactCount, listing: this.tracksContacts ? this.listing : undefined }),
      encode: encodeContacts,
      decode: (file, read) => decodeContacts(file, read, model),
      load: ({ contactCount, listing }) => {
        this.listed = listing && { ...listing, tick: model.tick };
        engine.coloring.contactCount = contactCount;
        this.hadReports = true;
        this.hasNews = false;
      },
    };
    return [pairsItem(model, engine.broadPhase), boxesItem(model, engine.broadPhase), contacts];
  }

  beginFrame(): boolean {
    return true;
  }

  reserve(): void {}
  beginRestore(): void {}
  bodyEdited(): void {}
  batchEdited(): void {}
  colliderEdited(): void {}
  verticesEdited(): void {}
  assertHealthy(): void {}
  endFrame(): void {}

  destroy(): void {
    // The contacts stay readable, so they are listed while the engine still has its pairs.
    if (this.tracksContacts) this.listed = this.listing;
    this.engine.destroy();
  }
}
