import { QueryTree } from "../../cpu-reference/queries/query-tree.ts";
import { BodyField } from "../../model/body-columns.ts";
import { MAX_SLOTS } from "../../model/constants.ts";
import type { WorldEdit } from "../../model/edit-world.ts";
import { NO_FIXTURE } from "../../model/fixture-columns.ts";
import type { Model } from "../../model/model.ts";
import { isOutside } from "../../model/outside.ts";
import { StepPlan, type StepSettings } from "../../model/step-plan.ts";
import type { Body, Fixture } from "../api/bodies.ts";
import type { Copies } from "../api/composites.ts";
import type { CpuBackend } from "../backend/cpu-backend.ts";
import { ContactList } from "../events/contact-list.ts";
import { Handlers } from "../events/handlers.ts";
import { Tombstones } from "../events/tombstones.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { invalid } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { unwrap } from "../input/proxies.ts";
import { JointStore } from "../joints/joint-store.ts";
import type { KernelHost } from "../kernels/host.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import { savedHandlesOf } from "../state/handle-states.ts";
import { AttributeStore } from "../stores/attribute-store.ts";
import { BodyStore } from "../stores/body-store.ts";
import { Colliders } from "../stores/colliders.ts";
import { FixtureStore } from "../stores/fixture-store.ts";
import { Handles } from "../stores/handles.ts";
import type { WorldSettings } from "../stores/option-checks.ts";
import { WorldGuard } from "../stores/world-guard.ts";
import { BodyHandle } from "./body.ts";
import { ColliderSearch } from "./collider-search.ts";
import { FixtureHandle } from "./fixture.ts";
import type { HandleWorld } from "./handle-world.ts";
import { Plugins } from "./plugin.ts";

/** For each tag of a snapshot's parts, what a program must do to have them loaded. */
const LOADED_BY = new Map([["particles", 'First await getParticleSystems(world), from "scree2d/particles".']]);

/** A world's stores, and the handles to what is in them. A handle is created on first access. */
export class Registry extends WorldGuard implements HandleWorld, KernelHost {
  readonly tree: QueryTree;
  readonly fixtures: FixtureStore;
  readonly bodies: BodyStore;
  readonly joints = new JointStore(this);
  readonly handlers: Handlers;
  readonly tombstones = new Tombstones(this);
  readonly contacts: ContactList;
  readonly plugins = new Plugins();
  readonly plan = new StepPlan();
  readonly attributes: AttributeStore;
  readonly search: ColliderSearch;
  readonly saved = savedHandlesOf(this, this.joints);
  /** The first composite and the first character bring these two, so that a program with none does not load their code. */
  replicate: ((composite: unknown, count: number) => Copies | undefined) | undefined;
  /** Moves the characters along with the ground, before a step. Returns what takes that back. */
  ride: ((dt: number) => () => void) | undefined;
  kernels: KernelHost["kernels"];
  loadGpuKernels: KernelHost["loadGpuKernels"];
  /** How many filter groups and categories were given out. */
  groupCount = 0;
  categoryCount = 0;
  /** The last space that a copy was given. */
  lastSpace = 0;
  readonly bodyHandles: HandleWorld["bodyHandles"] = new Handles(BodyHandle.kindFor(this));
  readonly fixtureHandles: HandleWorld["fixtureHandles"] = new Handles(FixtureHandle.kindFor(this));

  constructor(
    readonly model: Model,
    readonly backend: CpuBackend | GpuBackend,
    settings: WorldSettings,
  ) {
    super();
    this.handlers = new Handlers(model.bodies.written);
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
    if (value instanceof BodyHandle && this.bodyHandles.find(value.index) === unwrap(value)) return value.index;
    throw invalid(name, value, "a body of this world");
  }

  body(slot: number): Body {
    return this.bodyHandles.get(slot);
  }

  /** The live body with an id, if any. */
  findBody(id: number): Body | undefined {
    const slot = this.bodies.ids.slotOf(id);
    return slot === undefined ? undefined : this.body(slot);
  }

  fixture(slot: number): Fixture {
    return this.fixtureHandles.get(slot);
  }

  /** Before all the tables are replaced: drops what would otherwise follow them slot by slot. */
  forgetCaches(): void {
    this.tree.noteShift();
    this.fixtures.sums.clear();
  }

  /** Does to a body that is GONE what the events that it had yet to raise would have done. */
  dismiss(slot: number, bounds: StepSettings["bounds"]): void {
    const { activity, bodies } = this.model;
    if (activity.isDoomed[slot] || isOutside(bodies.rows, slot * BodyField.Stride + BodyField.X, bounds))
      this.destroyBody(slot);
    else this.disableRunaway(slot);
  }

  disableRunaway(slot: number): void {
    this.joints.around(slot, () => this.bodies.reinstate(slot));
  }

  /** The caller has its events heard. */
  destroyBody(slot: number): void {
    const { handlers, tombstones, model } = this;
    const body = tombstones.areNeeded || handlers.has("destroy") ? this.body(slot) : this.bodyHandles.find(slot);
    if (body) {
      this.joints.destroyOfBody(body);
      this.bodyHandles.retire(slot);
      tombstones.keepBody(body);
      handlers.noteDestroyed(body, model.tick);
      for (const fixture of body.fixtures) handlers.post("destroy", { step: model.stepCount, body, fixture }, body);
    }
    for (let fixture; (fixture = this.fixtures.first(slot)) !== NO_FIXTURE;) this.destroyFixture(fixture);
    this.bodies.destroy(slot);
  }

  /** The caller updates the body's mass. */
  destroyFixture(slot: number): void {
    this.tombstones.keepPieces(slot);
    this.fixtureHandles.retire(slot);
    this.fixtures.destroy(slot);
  }
}
