import { BitSet } from "../../../model/bit-set.ts";
import { BodyField } from "../../../model/body-columns.ts";
import { GONE } from "../../../model/constants.ts";
import type { Table } from "../../../model/table.ts";
import type { Checkpoint } from "../../api/world.ts";
import type { CpuBackend } from "../../backend/cpu-backend.ts";
import { boxOf, copyPairs, loadBoxes, loadPairs, type PairCopy } from "../../backend/cpu-rewind.ts";
import { invalid } from "../../input/checks.ts";
import { markSelf, unwrap } from "../../input/proxies.ts";
import type { BodyHandle } from "../body.ts";
import type { Registry } from "../registry.ts";
import type { Stepper } from "../stepper.ts";
import {
  type BodyRecord,
  type ColliderRecord,
  type FixtureRecord,
  keepRemains,
  loadBody,
  loadCollider,
  loadFixture,
  recordOfBody,
  recordOfCollider,
  recordOfFixture,
  stampBody,
  stampCollider,
  unloadCollider,
} from "./records.ts";
import { SlotTree } from "./slot-tree.ts";

/** What a world has for each slot. */
interface Version {
  readonly bodies: SlotTree<BodyRecord>;
  readonly fixtures: SlotTree<FixtureRecord>;
  readonly colliders: SlotTree<ColliderRecord>;
  /** Those of the broad phase, which change far more often than their colliders. */
  readonly boxes: SlotTree<readonly number[]>;
}

const PARTS = ["bodies", "fixtures", "colliders", "boxes"] as const;

interface Mark {
  readonly step: number;
  readonly version: Version;
  readonly pairs: PairCopy;
  readonly rewind: () => void;
}

function forEach({ slots, count }: BitSet, visit: (slot: number) => void): void {
  for (let i = 0; i < count; i++) visit(slots[i]);
}

/** Returns what gives a table back its count of slots and its free ones. */
function slotsOf(table: Table): () => void {
  const [{ slotCount }, freeSlots] = [table, [...table.freeSlots]];
  return () => Object.assign(table, { slotCount, freeSlots: [...freeSlots] });
}

/**
 * The checkpoints of a CPU world. It knows the version that the world last agreed with, and which slots may have changed
 * since: those that were written, and those of bodies that are simulated. Only they are recorded, or put back. What is
 * not kept by slot is copied whole, since a step passes over all of it too.
 */
export class History {
  private readonly marks = new WeakMap<Checkpoint, Mark>();
  private readonly changed = {
    bodies: new BitSet(),
    fixtures: new BitSet(),
    colliders: new BitSet(),
    boxes: new BitSet(),
  };
  private version: Version = {
    bodies: new SlotTree(),
    fixtures: new SlotTree(),
    colliders: new SlotTree(),
    boxes: new SlotTree(),
  };
  private versionTick = 0;
  private hasAllChanged = true;

  constructor(
    private readonly registry: Registry,
    private readonly backend: CpuBackend,
    private readonly stepper: Stepper,
  ) {
    registry.bodies.written = registry.handlers.written = this.changed.bodies;
    registry.fixtures.written = this.changed.fixtures;
    registry.fixtures.colliders.written = this.changed.colliders;
  }

  /** For a restore, and a shift of the origin. */
  noteAll(): void {
    this.hasAllChanged = true;
  }

  checkpoint(reuse: Checkpoint | undefined): Checkpoint {
    const { registry, backend, changed, marks } = this;
    const former = reuse === undefined ? undefined : this.markOf(reuse, "checkpoint: reuse");
    this.gather();
    const version = {
      bodies: this.version.bodies.with(changed.bodies.take(), (slot) => recordOfBody(registry, slot)),
      fixtures: this.version.fixtures.with(changed.fixtures.take(), (slot) => recordOfFixture(registry, slot)),
      colliders: this.version.colliders.with(changed.colliders.take(), (slot) => recordOfCollider(registry, slot)),
      boxes: this.version.boxes.with(changed.boxes.take(), (slot) =>
        boxOf(registry.model, backend.engine.broadPhase, slot),
      ),
    };
    this.agreeWith(version);
    const handle = unwrap(reuse) ?? this.newHandle();
    const pairs = copyPairs(backend.engine.broadPhase, former?.pairs);
    marks.set(handle, { step: registry.model.stepCount, version, pairs, rewind: this.saveRest(version, pairs) });
    return handle;
  }

  rewind(handle: Checkpoint): void {
    const { version, rewind } = this.markOf(handle, "rewind: mark");
    const { registry, changed } = this;
    const { activity } = registry.model;
    this.gather();
    for (const part of PARTS) {
      this.version[part].compare(version[part] as SlotTree<never>, changed[part]);
    }
    forEach(changed.colliders.list(), (slot) => changed.boxes.add(slot));
    for (const part of PARTS) changed[part].list();
    rewind();
    for (const part of PARTS) changed[part].take();
    this.agreeWith(version);
    // A mark that was made inside a handler may have bodies that the rest of that step's events would have removed.
    forEach(activity.simulated.list(), (slot) => {
      if (activity.islands[slot] === GONE)
        registry.dismiss(slot, activity.isDoomed[slot] === 1, this.stepper.settings.bounds);
    });
    registry.handlers.dropQueue();
  }

  private newHandle(): Checkpoint {
    const { marks } = this;
    const handle: Checkpoint = {
      get step() {
        return marks.get(handle)!.step;
      },
    };
    markSelf(handle);
    return Object.freeze(handle);
  }

  private markOf(handle: Checkpoint, name: string): Mark {
    const mark = this.marks.get(unwrap(handle));
    if (mark) return mark;
    throw invalid(name, handle, "a mark from this world's checkpoint()");
  }

  /** Adds the slots that change with no write. */
  private gather(): void {
    const { model, fixtures } = this.registry;
    const { activity, colliderLists } = model;
    const { bodies, colliders, boxes } = this.changed;
    if (this.hasAllChanged) {
      for (let slot = 0; slot < Math.min(model.bodies.capacity, activity.islands.length); slot++) bodies.add(slot);
      for (let slot = 0; slot < fixtures.table.capacity; slot++) this.changed.fixtures.add(slot);
      for (let slot = 0; slot < model.colliders.capacity; slot++) colliders.add(slot);
    }
    forEach(activity.changed.list(), (slot) => bodies.add(slot));
    forEach(
      bodies.list(),
      (slot) => activity.changedAt[slot] >= this.versionTick && colliderLists.gatherOf(slot, boxes),
    );
    forEach(activity.simulated.list(), (slot) => bodies.add(slot));
    colliderLists.gather(activity.simulated, boxes);
    forEach(colliders.list(), (slot) => boxes.add(slot));
  }

  /** The sets have just been taken. A slot with work due will change with no write, when that is done. */
  private agreeWith(version: Version): void {
    const { bodies, colliders } = this.changed;
    const { tick, isShifted } = this.registry.model;
    forEach(bodies, (slot) => version.bodies.at(slot)?.due && bodies.add(slot));
    forEach(colliders, (slot) => version.colliders.at(slot)?.due && colliders.add(slot));
    this.version = version;
    this.versionTick = tick;
    this.hasAllChanged = isShifted;
  }

  /** Copies what is not kept by slot. Returns what makes the world so again, once the slots that differ are listed. */
  private saveRest(version: Version, pairs: PairCopy): () => void {
    const { registry, backend, changed } = this;
    const { model, bodies, fixtures } = registry;
    const { tick, stepCount, renewedCount, isShifted, wakesAll, origin, createdCount } = model;
    const { groupCount, categoryCount, lastSpace, riders } = registry;
    const [nextBodyId, nextFixtureId, { groundId }, targets] = [
      bodies.ids.nextId,
      fixtures.nextId,
      bodies,
      [...bodies.targets],
    ];
    const hasNewFilter = model.jointGraph.filterChangedAt === tick;
    const tables = [model.bodies, fixtures.table, model.colliders].map(slotsOf);
    const joints = registry.joints.checkpoint();
    const touches = this.stepper.delivery.touches.list();
    const loadRemains = keepRemains(touches);
    const loadHandlers = registry.handlers.checkpoint();
    const parts = [this.stepper, backend, registry.attributes, registry.plugins, registry.keepsakes].map((part) =>
      part.checkpoint(),
    );

    return () => {
      joints.retire();
      this.loadSlots(version, nextBodyId);
      for (const load of tables) load();
      joints.load();
      model.addedCount += changed.colliders.count;
      loadPairs(backend.engine.broadPhase, pairs);
      loadBoxes(model, backend.engine.broadPhase, changed.boxes, (slot) => version.boxes.at(slot));

      model.skipToPhase(tick);
      model.renewed.take();
      forEach(changed.bodies, (slot) => stampBody(registry, slot, version.bodies.at(slot)?.due ?? 0));
      forEach(changed.colliders, (slot) => stampCollider(registry, slot, version.colliders.at(slot)?.due ?? 0));
      if (hasNewFilter) model.jointGraph.filterChangedAt = model.tick;
      Object.assign(model, {
        stepCount,
        renewedCount,
        isShifted,
        wakesAll,
        origin,
        createdCount,
        stateTick: model.tick,
      });
      model.noteEdit();
      model.noteBulkChange();

      Object.assign(registry, { groupCount, categoryCount, lastSpace, riders });
      fixtures.nextId = nextFixtureId;
      bodies.groundId = groundId;
      bodies.targets.clear();
      for (const [slot, target] of targets) bodies.targets.set(slot, target);
      loadRemains();
      this.stepper.delivery.touches.load(touches);
      loadHandlers(model.tick);
      for (const load of parts) load();
    };
  }

  private loadSlots(version: Version, nextBodyId: number): void {
    const { registry, changed } = this;
    const { bodyHandles, fixtureHandles, handlers, bodies } = registry;
    const revived: BodyHandle[] = [];
    // Each handle that goes keeps its last values, so they go before anything has changed.
    forEach(changed.bodies, (slot) => {
      const [now, then] = [idAt(registry, slot) ? registry.body(slot) : undefined, version.bodies.at(slot)?.handle];
      if (now === then) return;
      if (then) revived.push(then);
      if (!now) return;
      now.retire();
      handlers.put(now);
      bodies.ids.remove(now.id);
    });
    forEach(changed.fixtures, (slot) => {
      if (fixtureHandles.get(slot) !== version.fixtures.at(slot)?.handle) fixtureHandles.get(slot)?.retire();
      fixtureHandles.delete(slot);
    });
    forEach(changed.colliders, (slot) => unloadCollider(registry, slot));

    forEach(changed.bodies, (slot) => {
      const record = version.bodies.at(slot);
      loadBody(registry, slot, record);
      if (!record?.handle) return void bodyHandles.delete(slot);
      bodyHandles.set(slot, record.handle);
      record.handle.revive();
      handlers.put(record.handle, record.handlers);
    });
    bodies.ids.rewind(
      revived.sort((a, b) => a.id - b.id),
      nextBodyId,
    );
    forEach(changed.fixtures, (slot) => loadFixture(registry, slot, version.fixtures.at(slot)));
    forEach(changed.colliders, (slot) => {
      const record = version.colliders.at(slot);
      if (record) loadCollider(registry, slot, record);
    });
  }
}

const idAt = ({ model }: Registry, slot: number): number => model.bodies.rows[slot * BodyField.Stride + BodyField.Id];
