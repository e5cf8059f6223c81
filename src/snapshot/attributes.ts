// Each attribute is a part of its world's snapshot, with the bits of its values in one table.

import { type AttributeColumn, VALUE_TYPES, type Values } from "../../model/attribute.ts";
import { WORD } from "../../model/columns.ts";
import { anything, text } from "../input/checks.ts";
import { attributeName, valuesOf, valueType } from "../stores/attribute-checks.ts";
import { LOADS, type SavedAttribute } from "../stores/attribute-store.ts";
import type { AttributeDriver } from "../stores/attribute.ts";
import { assertSound, type Contents, pack, type Part, reading, unpack } from "./container.ts";
import { listFormat } from "./format.ts";
import { gridOf, record } from "./snapshot-data.ts";

const TAG = "attribute";
const TABLES = { words: listFormat(WORD) };
const header = record({ name: text, type: valueType, initial: anything });

export const isAttribute = ({ tag }: Part): boolean => tag === TAG;

/** Like a plugin's `capture`, with the part's tag. */
export function captureAttribute(column: AttributeColumn, driver: AttributeDriver) {
  const { name, type, initial } = column;
  let values: Values | undefined;
  const take = (arrived: Values | undefined): boolean => (values = arrived) !== undefined;
  return {
    tag: TAG,
    fetch() {
      const read = driver.read(column);
      return read instanceof Promise ? read.then(take) : take(read);
    },
    encode: () => pack({ name, type, initial }, TABLES, { words: gridOf(new Int32Array(values!.buffer)) }),
  };
}

export function decodeAttributes(parts: readonly Part[], bodySlots: number): SavedAttribute[] {
  const saved = parts.filter(isAttribute).map(({ bytes }) => {
    const { header: given, grids } = unpack(
      bytes,
      TABLES,
      (contents) => contents as Contents,
      () => 4 * bodySlots,
    );
    return reading(() => {
      const { name, type, initial } = header(given, "header");
      assertSound(name === LOADS ? type === "f32" : attributeName(name, "name"));
      assertSound(grids.words.count === bodySlots * VALUE_TYPES[type].width);
      const values = new VALUE_TYPES[type].Array(new Int32Array(grids.words.rows).buffer);
      return { name, type, initial: Array.from(valuesOf(type, initial, "initial")), values };
    });
  });
  assertSound(new Set(saved.map(({ name }) => name)).size === saved.length);
  return saved;
}
