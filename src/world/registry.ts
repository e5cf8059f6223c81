import type { WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import { QueryTree } from "../../cpu-reference/queries/query-tree.ts";
import { ScreeError } from "../error.ts";
import { ContactList } from "../events/contact-list.ts";
import { Graves } from "../events/graves.ts";
import { Handlers } from "../events/handlers.ts";
import { invalid } from "../input/checks.ts";
import { unwrap } from "../input/proxies.ts";
import { JointStore } from "../joints/joint-store.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { Addon } from "./addon.ts";
import type { Backend } from "./backend.ts";
import { BodyStore } from "./body-store.ts";
import { BodyHandle } from "./body.ts";
import { Colliders } from "./colliders.ts";
import { NO_FIXTURE } from "./fixture-fields.ts";
import { FixtureStore } from "./fixture-store.ts";
import { FixtureHandle } from "./fixture.ts";
import { MAX_SLOTS, type WorldSettings } from "./option-checks.ts";

/** A world's stores, and the handles to what is in them. A handle is made when it is first asked for. */
export class Registry {
  readonly tree: QueryTree;
  readonly fixtures: FixtureStore;
  readonly bodies: BodyStore;
  readonly joints = new JointStore(this);
  readonly handlers = new Handlers();
  readonly graves = new Graves(this);
  readonly contacts: ContactList;
  /** In creation order. A change replaces the list, so a handler may make one while it is walked. */
  addons: readonly Addon[] = [];
  addonCount = 0;
  /** The snapshots of addons whose code was not at hand when the world was restored. */
  parkedAddons: readonly Uint8Array[] = [];
  /** Once that code is loaded: checks snapshots, and returns what makes the addons those. */
  addonLoader: ((snapshots: readonly Uint8Array[]) => () => void) | undefined;
  /** How many filter groups and categories were given out. */
  groupCount = 0;
  categoryCount = 0;
  isDestroyed = false;
  /** True while a hook runs. */
  isLocked = false;
  private readonly bodyHandles = new Map<number, BodyHandle>();
  private readonly fixtureHandles = new Map<number, FixtureHandle>();

  constructor(
    readonly model: Model,
    readonly backend: Backend,
    settings: WorldSettings,
  ) {
    this.tree = new QueryTree(model);
    this.fixtures = new FixtureStore(model, new Colliders(model, backend, this.tree));
    this.bodies = new BodyStore(model, backend, this.fixtures, this.tree, settings.allowSleep ?? true);
    this.contacts = new ContactList(this, settings.trackContacts ?? false);
  }

  assertAlive(action: string): void {
    if (this.isDestroyed) throw new ScreeError("destroyed", `${action}: the world is destroyed. Create a new one.`);
  }

  /** Throws unless the world may be changed. */
  assertOpen(action: string): void {
    this.assertAlive(action);
    if (!this.isLocked) return;
    throw new ScreeError(
      "locked",
      `${action}: the world is in the middle of a step. Change it after the step, or in an event.`,
    );
  }

  /** Throws unless all that a step or a shift acts on is there. */
  assertWhole(action: string): void {
    this.assertOpen(action);
    if (this.parkedAddons.length === 0) return;
    const remedy = 'First await getParticleSystems(world), from "scree2d/particles".';
    throw new ScreeError("locked", `${action}: the snapshot's particles are not loaded. ${remedy}`);
  }

  editWorld(action: string, edit: WorldEdit): void {
    this.assertWhole(action);
    this.backend.editWorld(edit);
    for (const addon of this.addons) addon.editWorld(edit);
  }

  /** Has the events of a call's own making heard before it returns; or if a handler made it, in their turn. */
  announce(): void {
    if (this.handlers.isCalling) return;
    this.handlers.drain();
    this.handlers.rethrow();
  }

  /** Makes room for more bodies, convex pieces and joints, or throws before anything has changed. */
  reserve(action: string, bodyCount: number, pieceCount: number, shapes: readonly ShapeValue[], jointCount = 0): void {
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
      vertices: model.vertices.slotCount + this.fixtures.colliders.newVertexCount(shapes),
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
    return Array.from(this.fixtureHandles.values(), ({ id, userData }) => [id, userData]);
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

  disableRunaway(slot: number): void {
    this.joints.around(slot, () => this.bodies.reinstate(slot));
  }

  /** The caller has its events heard. */
  destroyBody(slot: number): void {
    const { handlers, graves, model } = this;
    const body = graves.areNeeded || handlers.has("destroy") ? this.body(slot) : this.bodyHandles.get(slot);
    if (body) {
      this.joints.destroyOfBody(body);
      body.retire();
      graves.buryBody(body);
      handlers.noteDestroyed(body, model.tick);
      for (const fixture of body.fixtures) handlers.post("destroy", { step: model.stepCount, body, fixture }, body);
    }
    this.bodyHandles.delete(slot);
    for (let fixture; (fixture = this.fixtures.first(slot)) !== NO_FIXTURE;) this.destroyFixture(fixture);
    this.bodies.destroy(slot);
  }

  /** The caller updates the body's mass. */
  destroyFixture(slot: number): void {
    this.graves.buryPieces(slot);
    this.fixtureHandles.get(slot)?.retire();
    this.fixtureHandles.delete(slot);
    this.fixtures.destroy(slot);
  }
}
