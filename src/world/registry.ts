import { QueryTree } from "../../cpu-reference/queries/query-tree.ts";
import { BodyField } from "../../model/body-columns.ts";
import { MAX_SLOTS } from "../../model/constants.ts";
import type { WorldEdit } from "../../model/edit-world.ts";
import { NO_FIXTURE } from "../../model/fixture-columns.ts";
import type { Model } from "../../model/model.ts";
import { isOutside } from "../../model/outside.ts";
import { type Passes, StepPlan, type StepSettings } from "../../model/step-plan.ts";
import type { CpuBackend } from "../backend/cpu-backend.ts";
import { ContactList } from "../events/contact-list.ts";
import { Handlers } from "../events/handlers.ts";
import type { StepEvents } from "../events/step-events.ts";
import { Tombstones } from "../events/tombstones.ts";
import type { WorldView } from "../events/world-view.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { invalid } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { unwrap } from "../input/proxies.ts";
import { JointStore } from "../joints/joint-store.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import { AttributeStore } from "../stores/attribute-store.ts";
import { BodyStore } from "../stores/body-store.ts";
import { Colliders } from "../stores/colliders.ts";
import { FixtureStore } from "../stores/fixture-store.ts";
import type { WorldSettings } from "../stores/option-checks.ts";
import { WorldGuard } from "../stores/world-guard.ts";
import { BodyHandle } from "./body.ts";
import { ColliderSearch } from "./collider-search.ts";
import { FixtureHandle } from "./fixture.ts";
import { PartialReads } from "./partial-reads.ts";
import { Plugins } from "./plugin.ts";
import type { History } from "./rollback/history.ts";
import { Keepsakes } from "./rollback/keepsakes.ts";

/** For each tag of a snapshot's parts, what a program must do to have them loaded. */
const LOADED_BY = new Map([["particles", 'First await getParticleSystems(world), from "scree2d/particles".']]);

/** A world's kernels. They come after its plugins in a step, and are in no snapshot. */
export interface Kernels {
  prepare(settings: StepSettings, dt: number): Passes | undefined;
  postEvents(events: StepEvents): void;
}

export interface Rider {
  ride(dt: number): void;
}

/** A world's stores, and the handles to what is in them. A handle is created on first access. */
export class Registry extends WorldGuard implements WorldView {
  readonly tree: QueryTree;
  readonly fixtures: FixtureStore;
  readonly bodies: BodyStore;
  readonly joints = new JointStore(this);
  readonly handlers = new Handlers();
  readonly tombstones = new Tombstones(this);
  readonly contacts: ContactList;
  readonly plugins = new Plugins();
  readonly plan = new StepPlan();
  readonly attributes: AttributeStore;
  readonly search: ColliderSearch;
  readonly keepsakes = new Keepsakes();
  /** It is made for the first checkpoint. */
  history: History | undefined;
  /** What moves along with the ground before each step, oldest first. A change replaces the list. */
  riders: readonly Rider[] = [];
  readonly partialReads = new PartialReads(this);
  /** Their code is loaded for the first. */
  kernels: Kernels | undefined;
  /** How many filter groups and categories were given out. */
  groupCount = 0;
  categoryCount = 0;
  /** The last space that a copy was given. */
  lastSpace = 0;
  /** By slot. */
  readonly bodyHandles = new Map<number, BodyHandle>();
  readonly fixtureHandles = new Map<number, FixtureHandle>();

  constructor(
    readonly model: Model,
    readonly backend: CpuBackend | GpuBackend,
    settings: WorldSettings,
  ) {
    super();
    this.tree = new QueryTree(model);
    this.fixtures = new FixtureStore(model, new Colliders(model, backend, this.tree));
    this.bodies = new BodyStore(model, backend, this.fixtures, this.tree, settings.allowSleep ?? true);
    this.attributes = new AttributeStore(model, this, backend.attributes, this.plan);
    this.search = new ColliderSearch(this);
    this.contacts = new ContactList(this, settings.trackContacts ?? false);
  }

  /** Throws if a restored snapshot's plugins are not loaded yet, too. */
  assertWhole(action: string): void {
    this.assertOpen(action);
    const tag = this.plugins.unloadedParts.at(0)?.tag;
    if (tag === undefined) return;
    const remedy = LOADED_BY.get(tag) ?? "Use a later release.";
    throw new ScreeError("locked", `${action}: the snapshot's ${tag} are not loaded. ${remedy}`);
  }

  /** Runs users' code inside a step, where it may read the world and not change it. If that throws, it returns nothing. */
  runLocked<T>(action: () => T): T | undefined {
    this.isLocked = true;
    const result = this.handlers.guard(action);
    this.isLocked = false;
    return result;
  }

  editWorld(action: string, edit: WorldEdit): void {
    this.assertWhole(action);
    this.model.noteEdit();
    this.backend.editWorld(edit);
    for (const plugin of this.plugins.list) plugin.editWorld(edit);
  }

  /** Makes room for more bodies, convex pieces, joints and unshared vertices, or throws before anything has changed. */
  reserve(
    action: string,
    bodyCount: number,
    pieceCount: number,
    shapes: readonly ShapeValue[],
    jointCount = 0,
    vertexCount = 0,
  ): void {
    const { model } = this;
    const bodies = model.bodies.slotCountAfter(bodyCount);
    const colliders = model.colliders.slotCountAfter(pieceCount);
    if (Math.max(bodies, colliders) > MAX_SLOTS) {
      const wanted = `${bodies} bodies and ${colliders} convex pieces`;
      throw new ScreeError("limit-exceeded", `${action}: that makes ${wanted}. Keep each to ${MAX_SLOTS}.`);
    }
    this.backend.reserve({
      bodies,
      colliders,
      joints: model.joints.slotCountAfter(jointCount),
      vertices: model.vertices.slotCount + vertexCount + this.fixtures.colliders.newVertexCount(shapes),
    });
    model.bodies.reserve(bodies);
    model.colliders.reserve(colliders);
  }

  /** The slot of a body that a caller gave, or -1 if it is destroyed. */
  slotOf(value: unknown, name: string): number {
    if (value instanceof BodyHandle && value.destroyed) return -1;
    if (value instanceof BodyHandle && this.bodyHandles.get(value.index) === unwrap(value)) return value.index;
    throw invalid(name, value, "a body of this world");
  }

  body(slot: number): BodyHandle {
    let handle = this.bodyHandles.get(slot);
    if (!handle) this.bodyHandles.set(slot, (handle = new BodyHandle(this, slot)));
    return handle;
  }

  fixture(slot: number): FixtureHandle {
    let handle = this.fixtureHandles.get(slot);
    if (!handle) this.fixtureHandles.set(slot, (handle = new FixtureHandle(this, slot)));
    return handle;
  }

  hasFixtureHandle(slot: number): boolean {
    return this.fixtureHandles.has(slot);
  }

  /** By id. Only a fixture that has a handle can have any. */
  fixtureData(): [number, unknown][] {
    return Array.from(this.fixtureHandles.values(), ({ id, userData }): [number, unknown] => [id, userData]).sort(
      ([a], [b]) => a - b,
    );
  }

  /** Makes the handles that fail a test destroyed ones, and leaves the stores to the caller. */
  retireUnless(keepsBody: (body: BodyHandle) => boolean, keepsFixture: (fixture: FixtureHandle) => boolean): void {
    for (const [slot, body] of this.bodyHandles) {
      if (keepsBody(body)) continue;
      body.retire();
      this.handlers.noteDestroyed(body, this.model.tick);
      this.bodyHandles.delete(slot);
    }
    for (const [slot, fixture] of this.fixtureHandles) {
      if (keepsFixture(fixture)) continue;
      fixture.retire();
      this.fixtureHandles.delete(slot);
    }
  }

  /** Does to a body that is GONE what the events that it had yet to raise would have done. */
  dismiss(slot: number, isDoomed: boolean, bounds: StepSettings["bounds"]): void {
    if (isDoomed || isOutside(this.model.bodies.rows, slot * BodyField.Stride + BodyField.X, bounds))
      this.destroyBody(slot);
    else this.disableRunaway(slot);
  }

  disableRunaway(slot: number): void {
    this.joints.around(slot, () => this.bodies.reinstate(slot));
  }

  /** The caller has its events heard. */
  destroyBody(slot: number): void {
    const { handlers, tombstones, model } = this;
    const body = tombstones.areNeeded || handlers.has("destroy") ? this.body(slot) : this.bodyHandles.get(slot);
    if (body) {
      this.joints.destroyOfBody(body);
      body.retire();
      tombstones.keepBody(body);
      handlers.noteDestroyed(body, model.tick);
      for (const fixture of body.fixtures) handlers.post("destroy", { step: model.stepCount, body, fixture }, body);
    }
    this.bodyHandles.delete(slot);
    for (let fixture; (fixture = this.fixtures.first(slot)) !== NO_FIXTURE;) this.destroyFixture(fixture);
    this.bodies.destroy(slot);
  }

  /** The caller updates the body's mass. */
  destroyFixture(slot: number): void {
    this.tombstones.keepPieces(slot);
    this.fixtureHandles.get(slot)?.retire();
    this.fixtureHandles.delete(slot);
    this.fixtures.destroy(slot);
  }
}
