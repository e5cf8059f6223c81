// What has begun to touch, and has yet to end. A fixture that was destroyed is still owed its ends, so it is kept for them.

import { BodyField } from "../../model/body-columns.ts";
import { TOUCHING } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { keyOfPair } from "../../model/pair-key.ts";
import type { Body, Fixture } from "../api/bodies.ts";
import { comparePairs, leads } from "../events/read-contact.ts";
import type { OpenTouch, Touches, TouchListener } from "../events/touches.ts";
import { assertSound } from "../snapshot/container.ts";
import { Pair, Piece, State } from "../snapshot/format.ts";
import type { Item, Saving } from "../snapshot/item.ts";
import { indexOfShape, shapesOf } from "../snapshot/shape-records.ts";
import type { SnapshotData } from "../snapshot/snapshot-data.ts";
import { hasBody, type Stores } from "./bodies.ts";

/** Writes a file's touches as the listener hears of them. What was destroyed before the save gets a row after the slots. */
function writerOf({ bodyHandles, fixtureHandles }: Stores, file: SnapshotData, { finishers }: Saving): TouchListener {
  const { header, bodies, fixtures, touches } = file;
  const added = new Map<Body | Fixture, number>();
  const rowOfBody = (body: Body): number => {
    if (bodies.get(body.index, BodyField.Id) === body.id || added.has(body)) return added.get(body) ?? body.index;
    const { row, info, label } = bodyHandles.kind.cellOf(body).remains!;
    file.bodyInfo.append(info);
    file.states.append([body.index, 0, 0, 0, 0, NaN, NaN, 0]);
    header.bodyLabels.push([body.id, label]);
    return added.set(body, bodies.append(row)).get(body)!;
  };
  const keep = (fixture: Fixture): Fixture => {
    const { slot, remains } = fixtureHandles.kind.cellOf(fixture);
    if (fixtures.get(slot, FixtureField.Id) === fixture.id || added.has(fixture)) return fixture;
    added.set(fixture, fixtures.append(remains!.row));
    fixtures.set(fixtures.count - 1, FixtureField.Body, rowOfBody(fixture.body));
    fixtures.set(fixtures.count - 1, FixtureField.Collider, indexOfShape(file, remains!.shape));
    return fixture;
  };
  const fixtureOf = (piece: number): Pick<Fixture, "id" | "sensor"> => {
    const row = fixtures.row(file.pieces.get(piece, Piece.fixture) - 1);
    return { id: row[FixtureField.Id], sensor: row[FixtureField.Sensor] === 1 };
  };
  /** What the reports would have told: the engine will end each pair that it has flagged as touching. */
  const addPairs = (removed: ReadonlyMap<number, Fixture>): void => {
    for (let i = 0; header.listensForTouches && i < file.pairs.count; i++) {
      if (!(file.pairs.get(i, Pair.flags) & TOUCHING)) continue;
      const [first, second] = file.pairs.row(i);
      const [a, b] = [first, second].map((piece) =>
        removed.has(piece) ? keep(removed.get(piece)!) : fixtureOf(piece),
      );
      const ids = leads(b, a) ? [b.id, a.id] : [a.id, b.id];
      touches.append([...ids, Number(a.sensor || b.sensor), keyOfPair(first, second)]);
    }
  };
  return {
    takeTouches(open) {
      for (const { pair, key } of open.toSorted((a, b) => a.key - b.key || comparePairs(a.pair, b.pair)))
        touches.append([keep(pair.fixtureA).id, keep(pair.fixtureB).id, Number(pair.sensor), key]);
    },
    missTouches: (removed) => finishers.push(() => addPairs(removed)),
  };
}

/** Returns what gives a file's touches, once its bodies and fixtures are loaded. */
function decode(world: Stores, file: SnapshotData): () => OpenTouch[] {
  const { header, bodies, fixtures, touches } = file;
  const { bodySlots, fixtureSlots, stepCount: syncedStep } = header;
  const [shapes, labels] = [shapesOf(file, []), new Map(header.bodyLabels)];
  const slots = new Map<number, number>();
  for (let slot = 0; slot < fixtures.count; slot++) {
    const [id, body] = [fixtures.get(slot, FixtureField.Id), fixtures.get(slot, FixtureField.Body)];
    assertSound(slot < fixtureSlots || (id > 0 && body < bodies.count && (body >= bodySlots || hasBody(file, body))));
    if (id > 0 && touches.count > 0) slots.set(id, slot);
  }
  return () => {
    const goneBodies = bodies.map((row, at) => {
      const [info, label] = [file.bodyInfo.row(at).slice(), labels.get(row[BodyField.Id]) ?? ""];
      const remains = { row: row.slice(), info, label, awake: false, syncedStep, userData: undefined, fixtures: [] };
      return world.bodyHandles.kind.create({ slot: file.states.get(at, State.island), remains });
    }, bodySlots);
    const gone = fixtures.map((row) => {
      const body = goneBodies[row[FixtureField.Body] - bodySlots] ?? world.body(row[FixtureField.Body]);
      const shape = shapes[row[FixtureField.Collider]];
      const remains = { row: row.slice(), body, shape, reports: true, userData: undefined };
      return world.fixtureHandles.kind.create({ slot: -1, remains });
    }, fixtureSlots);
    const fixtureOf = (id: number): Fixture => gone[slots.get(id)! - fixtureSlots] ?? world.fixture(slots.get(id)!);
    const touchOf = ([a, b, isSensor, key]: Float64Array): OpenTouch[] => {
      if (!slots.has(a) || !slots.has(b)) return [];
      const [fixtureA, fixtureB] = [fixtureOf(a), fixtureOf(b)];
      return [{ pair: { fixtureA, fixtureB, bodyA: fixtureA.body, bodyB: fixtureB.body, sensor: isSensor > 0 }, key }];
    };
    return touches.map(touchOf).flat();
  };
}

/** `whenHeard` calls a listener once the steps so far have been heard of. */
export function touchesItem(
  world: Stores,
  touches: Touches,
  whenHeard: (listener: TouchListener) => void,
): Item<SnapshotData, () => readonly OpenTouch[]> {
  const { model, handlers, bodyHandles, fixtureHandles } = world;
  return {
    capture(isCheckpoint) {
      const open = isCheckpoint ? touches.list() : [];
      // An earlier mark may revive the destroyed handles, and then they would be destroyed with other last values.
      const cells = open
        .flatMap(({ pair: { fixtureA: a, fixtureB: b } }) => (a.destroyed || b.destroyed ? [a, b] : []))
        .flatMap((fixture) => [fixtureHandles.kind.cellOf(fixture), bodyHandles.kind.cellOf(fixture.body)])
        .map((cell) => [cell, { ...cell }] as const);
      const departed = handlers.listDeparted();
      return () => {
        for (const [cell, saved] of cells) Object.assign(cell, saved);
        handlers.putDeparted(departed, model.tick);
        return open;
      };
    },
    encode: (_, file, saving) => whenHeard(writerOf(world, file, saving)),
    decode: (file) => decode(world, file),
    unload: () => handlers.putDeparted([], 0),
    load: (open) => touches.load(open()),
  };
}
