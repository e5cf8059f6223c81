import { BodyField } from "../../model/body-columns.ts";
import { GONE, STEPS_PER_WHOLE_CHECK } from "../../model/constants.ts";
import type { Checkpoint } from "../api/world.ts";
import { boolean, invalid, nonNegative } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { markSelf, unwrap } from "../input/proxies.ts";
import { Digest } from "../snapshot/checksum.ts";
import { emptyFrame, reading } from "../snapshot/container.ts";
import { TABLES } from "../snapshot/format.ts";
import { count, countOrZero, type Group, group, idCounter, type Item, type Saving, scalar } from "../snapshot/item.ts";
import { anyPoint, encode, type SnapshotData } from "../snapshot/snapshot-data.ts";
import { attributesItem } from "../state/attributes.ts";
import { bodyItems } from "../state/bodies.ts";
import { fieldsItem } from "../state/fields.ts";
import { fixtureItems } from "../state/fixtures.ts";
import { jointItems } from "../state/joints.ts";
import { touchesItem } from "../state/touches.ts";
import { worldOptions, type WorldSettings } from "../stores/option-checks.ts";
import type { Registry } from "./registry.ts";
import type { Stepper } from "./stepper.ts";

const saveOptions = options({ userData: boolean });

/** All that a world's future depends on, in the order in which it is loaded. A name in the header never changes. */
function declareState(world: Registry, stepper: Stepper): Group<SnapshotData> {
  const { model, backend, bodies, plan, plugins, saved } = world;
  const { delivery, fields } = stepper;
  /** The coming step's place in the cycle of sleep checks. Whatever was stamped before the load is in the past. */
  const phase: Item<SnapshotData, number> = {
    capture: () => backend.dueFrom % STEPS_PER_WHOLE_CHECK,
    encode: (value, { header }) => (header.phase = value),
    decode: (_, read) => read("phase", count),
    load: (value) => model.skipToPhase(value),
  };
  const settings: Item<SnapshotData, WorldSettings> = {
    capture: () => ({ ...stepper.options, unitsPerMeter: model.unit, trackContacts: world.contacts.isTracked }),
    encode: (value, { header }) => (header.options = value),
    decode: (_, read) => read("options", worldOptions),
    check({ unitsPerMeter = 1 }) {
      const remedy = `one of this world's, ${model.unit}, or use loadWorld`;
      if (unitsPerMeter !== model.unit) throw invalid("restore: the snapshot's unitsPerMeter", unitsPerMeter, remedy);
    },
    load: (value) => (stepper.options = value),
  };
  const counters = [
    idCounter(bodies.ids, "body"),
    idCounter(world.fixtures, "fixture"),
    idCounter(world.joints, "joint"),
    idCounter(fields, "field"),
    idCounter(plugins, "plugin"),
    idCounter(saved.composites, "composite", countOrZero),
    idCounter(saved.copies, "copies", countOrZero),
    scalar(world, "groupCount", count, "group"),
    scalar(world, "categoryCount", count, "category"),
    scalar(world, "lastSpace", count, "space", true),
  ];
  return group<SnapshotData>([
    phase,
    settings,
    group(counters, "counters"),
    scalar(model, "stepCount", count),
    scalar(model, "origin", anyPoint, "origin", true),
    scalar(model, "isShifted", boolean),
    scalar(model, "wakesAll", boolean),
    scalar(bodies, "groundId", countOrZero),
    scalar(plan, "keptSubstep", nonNegative, "substep"),
    scalar(plan, "listensForTouches", boolean),
    scalar(plan, "hadReporters", boolean),
    scalar(plan, "watched", countOrZero),
    ...bodyItems(world),
    ...fixtureItems(world),
    ...jointItems(world, world.joints),
    ...backend.declareState(),
    // Loading colliders counts them as renewed.
    scalar(model, "renewedCount", count),
    touchesItem(world, delivery.touches, (listener) => delivery.whenHeard(listener)),
    fieldsItem(fields),
    attributesItem(world.attributes, backend.kind === "cpu"),
    plugins,
    ...Object.values(saved),
  ]);
}

/** Saves a world, and takes it back. A restore or a rewind throws before it has changed anything, or not at all. */
export class WorldState {
  readonly items: Group<SnapshotData>;
  private readonly marks = new WeakMap<Checkpoint, { readonly step: number; readonly values: unknown[] }>();

  constructor(
    private readonly world: Registry,
    private readonly stepper: Stepper,
  ) {
    this.items = declareState(world, stepper);
  }

  saveSync(settings: unknown): Uint8Array<ArrayBuffer> {
    return this.beginSave("saveSync", settings).finish();
  }

  async save(settings: unknown): Promise<Uint8Array<ArrayBuffer>> {
    const { backend } = this.world;
    if (backend.isStalled) await backend.catchUp();
    const { waits, finish } = this.beginSave("save", settings);
    if (backend.kind === "cpu") return finish();
    const isWhole = !(await Promise.all([...waits, backend.catchUp()])).includes(false);
    this.stepper.deliver();
    // If a step before the call could not be taken, the world is saved as that has left it.
    return isWhole ? finish() : this.save(settings);
  }

  restore(file: SnapshotData): void {
    const values = reading(() => this.items.decode(file));
    this.load(values, false);
  }

  checkpoint(reuse: Checkpoint | undefined): Checkpoint {
    const { marks } = this;
    const former = reuse === undefined ? undefined : this.valuesOf(reuse, "checkpoint: reuse");
    const values = this.items.capture(true, former);
    const step = { enumerable: true, get: () => marks.get(mark)!.step };
    const mark: Checkpoint =
      unwrap(reuse) ?? Object.freeze(markSelf(Object.defineProperty({} as Checkpoint, "step", step)));
    marks.set(mark, { step: this.world.model.stepCount, values });
    return mark;
  }

  rewind(mark: Checkpoint): void {
    this.load(this.valuesOf(mark, "rewind: mark"), true);
  }

  checksum(): number {
    const digest = new Digest(this.world.backend.kind === "gpu");
    this.items.digest(digest);
    return digest.finish();
  }

  private valuesOf(mark: Checkpoint, name: string): unknown[] {
    const values = this.marks.get(unwrap(mark))?.values;
    if (values) return values;
    throw invalid(name, mark, "a mark from this world's checkpoint()");
  }

  /** Copies the world as it is at the call. It can be finished once all that it waits for has arrived. */
  private beginSave(name: string, settings: unknown) {
    this.world.assertOpen(name);
    const { userData: keepsUserData = false } = saveOptions(settings, `${name}: options`);
    const saving: Saving = { keepsUserData, waits: [], finishers: [] };
    const file = emptyFrame(TABLES) as SnapshotData;
    this.items.encode(this.items.capture(false), file, saving);
    return { waits: saving.waits, finish: () => (saving.finishers.forEach((finish) => finish()), encode(file)) };
  }

  private load(values: unknown[], isRewind: boolean): void {
    const { world, stepper } = this;
    const { model, backend } = world;
    this.items.check(values, isRewind ? "rewind" : "restore");
    stepper.delivery.abandon();
    backend.beginRestore();
    world.tombstones.clear();
    if (!isRewind) world.forgetCaches();
    this.items.load(values, isRewind);
    model.noteLoad();
    // What the saved world had yet to hear of takes effect now, with no event.
    world.joints.destroyBroken();
    const { slots, count: length } = model.activity.movable.list();
    const idOf = (slot: number): number => model.bodies.rows[slot * BodyField.Stride + BodyField.Id];
    const gone = slots.subarray(0, length).filter((slot) => model.activity.islands[slot] === GONE);
    for (const slot of gone.sort((a, b) => idOf(a) - idOf(b))) world.dismiss(slot, stepper.settings.bounds);
    world.handlers.dropQueue();
  }
}
