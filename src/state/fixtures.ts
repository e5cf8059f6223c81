// Fixtures, and their colliders. A collider is made again from its fixture, so only what has happened to it is saved.

import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { APART, DYNAMIC, HAS_SIBLINGS } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { ReportField } from "../../model/reports.ts";
import { anything } from "../input/checks.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import { bySlot, plainRows, type RowAccess, slotList, type SlotState } from "../snapshot/by-slot.ts";
import { assertEachOnce, assertSound, liveSlotsOf } from "../snapshot/container.ts";
import { Pair, Piece } from "../snapshot/format.ts";
import { count, type Item } from "../snapshot/item.ts";
import { indexOfShape, shapesOf } from "../snapshot/shape-records.ts";
import { byId, type SnapshotData, userDataOf } from "../snapshot/snapshot-data.ts";
import { ownVertexCount } from "../stores/colliders.ts";
import type { FixtureContents } from "../stores/fixture-store.ts";
import { hasBody, type Stores } from "./bodies.ts";

/** A level has many fixtures. A difference in what these leave out shows in a checksum once it has changed a motion. */
const DIGESTED = [FixtureField.Body, FixtureField.Friction, FixtureField.Restitution, FixtureField.Enabled];

/** Gives a file's fixtures their links and colliders, and its pieces their fixtures. Returns each slot's contents. */
function linkFixtures(file: SnapshotData, shapes: ShapeValue[], data: Map<number, unknown>): FixtureContents[] {
  const { header, bodies, fixtures, pieces, pieceOrder, freeFixtures } = file;
  assertSound(header.fixtureSlots <= fixtures.count);
  assertEachOnce(pieces.count, pieceOrder.rows, file.freePieces.rows);
  const firsts = new Int32Array(header.bodySlots).fill(-1);
  const contents = Array<FixtureContents>(header.fixtureSlots);
  const slots = liveSlotsOf(fixtures, FixtureField.Id, header.counters.fixture, freeFixtures, header.fixtureSlots);
  let placed = 0;
  for (let piece = 0; piece < pieces.count; piece++) pieces.set(piece, Piece.fixture, 0);
  for (const slot of slots) {
    const body = fixtures.get(slot, FixtureField.Body) | 0;
    const shape = shapes[fixtures.get(slot, FixtureField.Collider)];
    const colliders = Array<number>(shape.pieces.length);
    assertSound(hasBody(file, body) && fixtures.get(slot, FixtureField.Scale) > 0 && placed < pieceOrder.count);
    for (let i = 0; i < colliders.length; i++) {
      pieces.set((colliders[i] = pieceOrder.rows[placed++] | 0), Piece.fixture, slot + 1);
      pieces.set(colliders[i], Piece.childIndex, i);
    }
    const first = firsts[body] < 0 ? (firsts[body] = slot) : firsts[body];
    const last = first === slot ? slot : fixtures.get(first, FixtureField.Previous) | 0;
    fixtures.set(slot, FixtureField.Collider, colliders[0]);
    fixtures.set(slot, FixtureField.Previous, last);
    fixtures.set(slot, FixtureField.Next, first);
    fixtures.set(last, FixtureField.Next, slot);
    fixtures.set(first, FixtureField.Previous, slot);
    // Older snapshots have no categories for a body that is not dynamic.
    const categories = bodies.get(body, BodyField.Categories) | fixtures.get(slot, FixtureField.Category);
    if (bodies.get(body, BodyField.Type) !== DYNAMIC) bodies.set(body, BodyField.Categories, categories);
    const userData = data.size > 0 ? data.get(fixtures.get(slot, FixtureField.Id)) : undefined;
    contents[slot] = { shape, colliders, isFirst: first === slot, userData, handle: undefined };
  }
  assertSound(placed === pieceOrder.count);
  return contents;
}

function fixtureSlots(world: Stores): SlotState<FixtureContents> {
  const { backend, fixtures: store, fixtureHandles: handles } = world;
  const { table } = store;
  return {
    table,
    tables: { fixtures: plainRows(FixtureField.Stride, () => table.rows) },
    objectsOf: (slot) => store.shapes[slot] && store.contentsOf(slot, handles.get(slot)),
    encode(file, saving) {
      const { header, fixtures } = file;
      for (const slot of fixtures.byAge(FixtureField.Id)) {
        fixtures.set(slot, FixtureField.Collider, indexOfShape(file, store.shapes[slot]!));
        file.pieceOrder.append(store.collidersOf(slot));
      }
      const bySlots = [...store.userData].sort(([a], [b]) => a - b);
      header.fixtureData = userDataOf(saving, bySlots, ([slot, data]) => [fixtures.get(slot, FixtureField.Id), data]);
      header.fixtureSlots = table.slotCount;
    },
    decode(file, read) {
      const shapes = shapesOf(file, store.shapes);
      const contents = linkFixtures(file, shapes, read("fixtureData", byId(anything)));
      const isSame = (slot: number, field: FixtureField) => file.fixtures.get(slot, field) === store.get(slot, field);
      const objectsAt = (slot: number): FixtureContents | undefined => {
        const own = contents[slot];
        const handle = handles.find(slot);
        const isKept = own && handle && isSame(slot, FixtureField.Id) && isSame(slot, FixtureField.Body);
        // The bodies that go have gone by now.
        if (!isKept || handle.body.destroyed) return own;
        own.handle = handle;
        own.userData = store.userData.get(slot);
        return own;
      };
      let vertices = 0;
      for (const { pieces } of shapes) for (const one of pieces) vertices += one.vertices.length + one.ghosts.length;
      contents.forEach(({ shape }, i) => (vertices += ownVertexCount(shape, file.fixtures.get(i, FixtureField.Scale))));
      return { slotCount: file.header.fixtureSlots, objectsAt, check: () => backend.reserve({ vertices }) };
    },
    unload: (slot, next) => handles.find(slot) !== next?.handle && handles.retire(slot),
    begin: (slots) => slots.forEach((slot) => store.takeContents(slot)),
    load(slot, objects) {
      if (objects) store.putContents(slot, objects);
      if (objects?.handle) handles.revive(objects.handle);
    },
    digest: (digest) =>
      store.shapes.forEach((shape, slot) => {
        if (!shape) return;
        for (const field of DIGESTED) digest.add(store.get(slot, field));
        digest.add(shape.area + shape.size + shape.centroid.x + shape.centroid.y / 2);
      }),
  };
}

/** Pairs and contacts name pieces that are there. What names a renewed piece is dropped before it is used. */
function checkPairs({ header, fixtures, pieces, pairs, manifolds, contacts }: SnapshotData): void {
  const isRenewed = (piece: number): boolean => pieces.get(piece, Piece.isRenewed) === 1;
  const bodyOf = (piece: number): number => fixtures.get((pieces.get(piece, Piece.fixture) - 1) | 0, FixtureField.Body);
  let manifoldCount = 0;
  for (let index = 0; index < pairs.count; index++) {
    for (let side = 0; side < 2; side++) {
      const piece = pairs.get(index, Pair.colliders + side) | 0;
      const body = pairs.get(index, Pair.bodies + side);
      assertSound(body === bodyOf(piece) || (isRenewed(piece) && body < header.bodySlots));
    }
    if (pairs.get(index, Pair.color) !== APART) manifoldCount++;
  }
  assertSound(manifoldCount === manifolds.count);
  for (let index = 0; index < contacts.count; index++)
    for (const piece of [contacts.get(index, ReportField.A), contacts.get(index, ReportField.B)])
      assertSound(bodyOf(piece) >= 0 || isRenewed(piece));
}

function pieceSlots({ model, backend, fixtures }: Stores): SlotState<never> {
  const { colliders } = fixtures;
  const isLive = (slot: number): boolean => colliders.get(slot, ColliderField.VertexCount) > 0;
  const isDue = (slot: number, field: ColliderField): boolean => colliders.get(slot, field) >= backend.dueFrom;
  const pieces: RowAccess = {
    read(slot, rows, at) {
      rows[at + Piece.fixture] = isLive(slot) ? colliders.get(slot, ColliderField.Fixture) + 1 : 0;
      rows[at + Piece.childIndex] = colliders.get(slot, ColliderField.ChildIndex);
      rows[at + Piece.hasSiblings] = Number((colliders.get(slot, ColliderField.Flags) & HAS_SIBLINGS) !== 0);
      rows[at + Piece.isRenewed] = Number(isDue(slot, ColliderField.RenewedAt));
      rows[at + Piece.isEdited] = Number(isDue(slot, ColliderField.EditedAt));
      rows[at + Piece.drops] = Number(isDue(slot, ColliderField.DropsAt));
      rows[at + Piece.copyOffset] = colliders.get(slot, ColliderField.CopyOffset);
    },
    write(slot, rows, at) {
      const fixture = (rows[at + Piece.fixture] - 1) | 0;
      if (fixture >= 0)
        fixtures.addCollider(fixture, rows[at + Piece.childIndex] | 0, rows[at + Piece.hasSiblings] > 0, slot);
      colliders.set(slot, ColliderField.RenewedAt, 0);
      const [own, row] = [model.colliders.rows, slot * ColliderField.Stride];
      own[row + ColliderField.EditedAt] = rows[at + Piece.isEdited] * model.tick;
      own[row + ColliderField.DropsAt] = rows[at + Piece.drops] * model.tick;
      own[row + ColliderField.CopyOffset] = rows[at + Piece.copyOffset];
      if (rows[at + Piece.isRenewed]) colliders.renew(slot);
      model.addedCount++;
    },
  };
  return {
    table: model.colliders,
    tables: { pieces },
    isDue: (slot) => isDue(slot, ColliderField.EditedAt) || isDue(slot, ColliderField.DropsAt),
    decode(file) {
      const counts = { colliders: file.pieces.count, pairs: file.pairs.count, contacts: file.manifolds.count };
      checkPairs(file);
      return { slotCount: counts.colliders, check: () => backend.reserve(counts) };
    },
    unload: (slot) => isLive(slot) && fixtures.removeCollider(slot),
  };
}

export const fixtureItems = (world: Stores): Item<SnapshotData>[] => [
  slotList(world.fixtures.table, "freeFixtures", (_, read) => read("fixtureSlots", count)),
  bySlot(fixtureSlots(world)),
  slotList(world.model.colliders, "freePieces", ({ pieces }) => pieces.count),
  bySlot(pieceSlots(world)),
];
