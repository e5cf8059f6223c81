// Each attribute is a part of its world's snapshot, with the bits of its values in one table.

import { VALUE_TYPES, type Values } from "../../model/attribute.ts";
import { WORD } from "../../model/columns.ts";
import { anything, text } from "../input/checks.ts";
import { assertSound, emptyFrame, pack, unpack } from "../snapshot/container.ts";
import { listFormat } from "../snapshot/format.ts";
import type { Item } from "../snapshot/item.ts";
import { record, type SnapshotData } from "../snapshot/snapshot-data.ts";
import { attributeName, valuesOf, valueType } from "../stores/attribute-checks.ts";
import { type AttributeStore, LOADS, type SavedAttribute } from "../stores/attribute-store.ts";

export const ATTRIBUTE_TAG = "attribute";
const TABLES = { words: listFormat(WORD) };
const header = record({ name: text, type: valueType, initial: anything });

function decodePart(bytes: Uint8Array, bodySlots: number): SavedAttribute {
  const { header: given, words } = unpack(bytes, TABLES, () => 4 * bodySlots);
  const { name, type, initial } = header(given, "header");
  assertSound(name === LOADS ? type === "f32" : attributeName(name, "name"));
  assertSound(words.count === bodySlots * VALUE_TYPES[type].width);
  const values = new VALUE_TYPES[type].Array(new Int32Array(words.rows).buffer);
  return { name, type, initial: Array.from(valuesOf(type, initial, "initial")), values };
}

/** Only a world that `isOnHost` has the true values for its checksum. */
export function attributesItem(store: AttributeStore, isOnHost: boolean): Item<SnapshotData, SavedAttribute[]> {
  const { model, driver } = store;
  return {
    capture: (isCheckpoint) =>
      model.attributes.map((column) => {
        const [{ name, type, initial }, values] = [column, isCheckpoint ? (driver.read(column) as Values) : undefined];
        return { name, type, initial, values, handle: store.handleOf(column) };
      }),
    encode: (saved, { parts }, { waits, finishers }) =>
      saved.forEach(({ name, type, initial }, i) => {
        const [file, read] = [emptyFrame(TABLES), driver.read(model.attributes[i])];
        const take = (values?: Values): boolean => !!values && file.words.append(new Int32Array(values.buffer)) === 0;
        waits.push(read instanceof Promise ? read.then(take) : take(read));
        finishers.push(() => parts.push({ tag: ATTRIBUTE_TAG, bytes: pack({ name, type, initial }, TABLES, file) }));
      }),
    decode({ parts, header: { bodySlots } }) {
      const saved = parts.flatMap(({ tag, bytes }) => (tag === ATTRIBUTE_TAG ? decodePart(bytes, bodySlots) : []));
      assertSound(new Set(saved.map(({ name }) => name)).size === saved.length);
      return saved;
    },
    check: (saved, action) => store.assertLoadable(saved, action),
    load: (saved) => store.load(saved),
    digest(digest) {
      for (const { name, values, width } of isOnHost ? model.attributes : [])
        if (name !== LOADS) digest.addAll(values, 0, model.bodies.slotCount * width);
    },
  };
}
