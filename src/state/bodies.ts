import { isAwake } from "../../model/activity.ts";
import { BodyField, BodyInfo } from "../../model/body-columns.ts";
import { AWAKE, DYNAMIC, INERT, KINEMATIC, LABEL_LIMIT, SLEEP_SPEED, STATIC, VACANT } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import { sleepSpeedOf } from "../../model/shrink.ts";
import type { Body } from "../api/bodies.ts";
import type { Backend } from "../backend/backend.ts";
import type { Entry, Handlers } from "../events/handlers.ts";
import type { WorldView } from "../events/world-view.ts";
import { anything, text } from "../input/checks.ts";
import { bySlot, plainRows, type RowAccess, slotList, type SlotState } from "../snapshot/by-slot.ts";
import { assertSound, liveSlotsOf } from "../snapshot/container.ts";
import { State } from "../snapshot/format.ts";
import { count, type Item } from "../snapshot/item.ts";
import { byId, type SnapshotData, userDataOf } from "../snapshot/snapshot-data.ts";
import type { Target } from "../stores/body-store.ts";
import { bodyChecks } from "../stores/option-checks.ts";

/** What the items of bodies, and of all that is attached to them, need of a world. */
export interface Stores extends WorldView {
  readonly backend: Backend;
  readonly handlers: Handlers;
  destroyBody(slot: number): void;
}

interface BodyObjects {
  readonly id: number;
  /** From a snapshot, only a body that lives on has these two. */
  readonly handle: Body | undefined;
  readonly handlers: readonly Entry[] | undefined;
  readonly label: string | undefined;
  readonly userData: unknown;
}

export const hasBody = ({ header, bodies }: SnapshotData, slot: number): boolean =>
  slot < header.bodySlots && bodies.get(slot, BodyField.Id) > 0;

/** What is due in the coming step is saved as a bit, and stamped anew, since ticks only rise. */
function activityRows({ model, backend }: Stores): RowAccess {
  const { activity } = model;
  return {
    read(slot, rows, at) {
      const { dueFrom } = backend;
      rows[at + State.island] = activity.islands[slot];
      rows[at + State.wasAsleep] = activity.wasAsleep[slot];
      rows[at + State.isDoomed] = activity.isDoomed[slot];
      rows[at + State.isChanged] = Number(activity.changedAt[slot] >= dueFrom);
      for (let i = 0; i < 2; i++) {
        rows[at + State.wakeFlags + i] = Number(activity.wakeFlags[2 * slot + i] >= dueFrom);
        rows[at + State.offset + i] = NaN;
      }
    },
    write(slot, rows, at) {
      const [own, body, island] = [model.bodies.rows, slot * BodyField.Stride, rows[at + State.island]];
      const isSimulated = own[body + BodyField.Enabled] === 1 && own[body + BodyField.Type] > STATIC;
      activity.set(slot, !isSimulated ? INERT : island === INERT ? AWAKE : island);
      activity.wasAsleep[slot] = rows[at + State.wasAsleep];
      activity.isDoomed[slot] = rows[at + State.isDoomed];
      if (rows[at + State.isChanged]) activity.noteChange(slot, model.tick);
      // The CPU engine's tree must hear whether it is frozen.
      activity.changed.add(slot);
      for (let i = 0; i < 2; i++) if (rows[at + State.wakeFlags + i]) activity.setWakeFlag(2 * slot + i, model.tick);
    },
  };
}

function checkBodies({ header: { bodySlots, counters }, bodies, bodyInfo, states, freeBodies }: SnapshotData): void {
  assertSound(bodySlots <= bodies.count && bodyInfo.count === bodies.count && states.count === bodies.count);
  for (let slot = 0; slot < bodySlots; slot++) {
    const [type, island] = [bodies.get(slot, BodyField.Type), states.get(slot, State.island)];
    const isDynamic = bodies.get(slot, BodyField.InverseMass) > 0;
    assertSound((type === VACANT) === (bodies.get(slot, BodyField.Id) === 0) && (type === DYNAMIC) === isDynamic);
    assertSound(island >= LABEL_LIMIT || island < 2 * bodySlots);
    if (type !== VACANT) bodyChecks.timeScale(bodies.get(slot, BodyField.TimeScale), "timeScale");
  }
  liveSlotsOf(bodies, BodyField.Id, counters.body, freeBodies, bodySlots);
}

/** Older snapshots do not say whether a program set it. Their default is NaN, or that of a body that is not small. */
function decodeSleepThreshold({ bodies, bodyInfo }: SnapshotData, slot: number, unit: number): void {
  const saved = bodies.get(slot, BodyField.SleepThreshold);
  const usual = bodies.get(slot, BodyField.Id) && sleepSpeedOf(bodies.get(slot, BodyField.Reach), unit);
  if (Number.isNaN(saved) || saved === SLEEP_SPEED * unit) bodies.set(slot, BodyField.SleepThreshold, usual);
  else if (saved !== usual) bodyInfo.set(slot, BodyInfo.HasSleepThreshold, 1);
}

function bodySlots(world: Stores): SlotState<BodyObjects> {
  const { model, backend, bodies: store, bodyHandles: handles, handlers } = world;
  const { activity, bodies: table } = model;
  const idOf = (slot: number): number => table.rows[slot * BodyField.Stride + BodyField.Id] || 0;
  const objectsOf = (slot: number, handle: Body | undefined, label: string | undefined): BodyObjects => {
    const userData = store.userData[slot];
    return { id: idOf(slot), handle, handlers: handle && handlers.entriesOf(handle), label, userData };
  };
  const plain = plainRows(BodyField.Stride, () => table.rows);
  // The queries follow a rewind body by body. After a restore they start afresh.
  const write: RowAccess["write"] = (slot, rows, at) => {
    let field = BodyField.X;
    while (field <= BodyField.Sin && rows[at + field] === table.rows[slot * BodyField.Stride + field]) field++;
    if (field <= BodyField.Sin) store.noteMove(slot);
    plain.write(slot, rows, at);
  };
  return {
    table,
    tables: {
      bodies: { ...plain, write },
      bodyInfo: plainRows(BodyInfo.Stride, () => store.info),
      states: activityRows(world),
    },
    objectsOf: (slot) => (idOf(slot) === 0 ? undefined : objectsOf(slot, handles.get(slot), store.labels[slot])),
    gather: () => table.written.addAll(activity.changed).addAll(activity.movable),
    isDue: (slot) =>
      Math.max(activity.changedAt[slot], activity.wakeFlags[2 * slot], activity.wakeFlags[2 * slot + 1]) >= model.tick,
    encode({ header }, saving) {
      header.bodySlots = table.slotCount;
      header.bodyLabels = store.labels.flatMap((label, slot) => (label ? [[idOf(slot), label]] : []));
      header.bodyData = userDataOf(saving, store.userData.entries(), ([slot, data]) => [idOf(slot), data]);
    },
    decode(file, read) {
      const [labels, data] = [read("bodyLabels", byId(text)), read("bodyData", byId(anything))];
      const [{ bodySlots: slotCount }, { bodies }] = [file.header, file];
      checkBodies(file);
      for (let slot = 0; slot < bodies.count; slot++) {
        const id = bodies.get(slot, BodyField.Id);
        const batch = id && id === idOf(slot) ? store.info[slot * BodyInfo.Stride + BodyInfo.Batch] : 0;
        file.bodyInfo.set(slot, BodyInfo.Batch, batch);
        if (!file.bodyInfo.get(slot, BodyInfo.HasSleepThreshold)) decodeSleepThreshold(file, slot, model.unit);
      }
      const objectsAt = (slot: number): BodyObjects | undefined => {
        const id = bodies.get(slot, BodyField.Id);
        if (id === 0) return undefined;
        if (id === idOf(slot)) return objectsOf(slot, handles.find(slot), labels.get(id));
        return { id, handle: undefined, handlers: undefined, label: labels.get(id), userData: data.get(id) };
      };
      return { slotCount, objectsAt, check: () => backend.reserve({ bodies: slotCount }) };
    },
    unload(slot, next) {
      const gone = handles.find(slot) === next?.handle ? undefined : handles.retire(slot);
      if (gone) handlers.put(gone);
      if (idOf(slot) !== 0 && idOf(slot) !== next?.id) store.ids.remove(idOf(slot));
    },
    begin() {
      store.info = withRoom(store.info, table.capacity * BodyInfo.Stride);
      for (const part of [activity, model.jointGraph]) part.reserve(table.slotCount);
    },
    load(slot, objects) {
      store.name(slot, objects?.label, objects?.userData);
      if (objects?.handle) handlers.put(handles.revive(objects.handle), objects.handlers);
    },
    finish: (slots) => store.ids.put(slots, idOf),
    digest(digest) {
      const { rows } = table;
      for (let slot = 0, row = 0; slot < table.slotCount; slot++, row += BodyField.Stride) {
        const type = rows[row + BodyField.Type];
        if (type === VACANT) continue;
        digest.add(16 * slot + 4 * type + 2 * rows[row + BodyField.Enabled] + Number(isAwake(activity.islands[slot])));
        digest.addMotion(rows, row + BodyField.X, row + (type === STATIC ? BodyField.CenterX : BodyField.Type));
      }
    },
    clear() {
      // Highest first, so that new bodies take the slots from 0 up.
      for (const slot of store.ids.liveSlots().sort().reverse()) world.destroyBody(slot);
    },
  };
}

function targetsItem({ bodies: { targets } }: Stores): Item<SnapshotData, [number, Target][]> {
  const NONE = { x: NaN, y: NaN };
  const pointOf = (x: number, y: number) => (Number.isNaN(x + y) ? undefined : { x, y });
  return {
    capture: () => [...targets],
    encode(saved, file) {
      for (const [slot, { position: to = NONE, angle = NaN, start = NONE }] of saved)
        file.targets.append([slot, to.x, to.y, angle, start.x, start.y]);
    },
    decode: (file) =>
      file.targets.map(([slot, x, y, angle, startX, startY]) => {
        assertSound(hasBody(file, slot) && file.bodies.get(slot, BodyField.Type) === KINEMATIC);
        const [position, start] = [pointOf(x, y), pointOf(startX, startY)];
        return [slot, { position, angle: Number.isNaN(angle) ? undefined : angle, start }];
      }),
    load(saved) {
      targets.clear();
      for (const [slot, target] of saved) targets.set(slot, target);
    },
  };
}

export const bodyItems = (world: Stores): Item<SnapshotData>[] => [
  slotList(world.model.bodies, "freeBodies", (_, read) => read("bodySlots", count)),
  bySlot(bodySlots(world)),
  targetsItem(world),
];
