// What follows from a column's being an option: its check, its place in a new row, and its property on a handle.

import type { BIT, Column, Columns, Range } from "../../model/columns.ts";
import { between, boolean, type Check, wholeBetween } from "../input/checks.ts";

/** The options among some columns, with the types that programs see. */
export type OptionsOf<Table extends Columns> = {
  -readonly [
    Key in keyof Table as Table[Key] extends { role: "option" } ? Key : never
  ]: Table[Key]["range"] extends typeof BIT ? boolean : number;
};

type ChecksOf<Table extends Columns> = { [Key in keyof OptionsOf<Table>]: Check<OptionsOf<Table>[Key]> };

const optionsAmong = (columns: Columns): [string, Column][] =>
  Object.entries(columns).filter(([, { role }]) => role === "option");
const isBit = ({ max, isWhole }: Range): boolean => max === 1 && isWhole === true;
const checkOf = (range: Range): Check<unknown> =>
  isBit(range) ? boolean : (range.isWhole ? wholeBetween : between)(range.min, range.max);

export function checksOf<Table extends Columns>(columns: Table): ChecksOf<Table> {
  return Object.fromEntries(optionsAmong(columns).map(([key, { range }]) => [key, checkOf(range)])) as ChecksOf<Table>;
}

/** Makes a function that fills in a new row: each option as it is given, and otherwise each column's initial value. */
export function rowInitializer(columns: Columns): (rows: Float64Array, row: number, given: object) => void {
  const filled = Object.entries(columns).filter(([, { role, initial }]) => role === "option" || initial !== undefined);
  return (rows, row, given) => {
    for (const [key, { field, width = 1, initial = 0, role }] of filled) {
      const value = role === "option" ? (given as Partial<Record<string, number | boolean>>)[key] : undefined;
      for (let i = 0; i < width; i++) rows[row + field + i] = Number(value ?? initial);
    }
  };
}

/** Gives a class of handles a property for each option that it does not define itself. `write` checks the value. */
export function defineOptions<Handle extends object, Table extends Columns>(
  prototype: Handle,
  columns: Table,
  read: (handle: Handle, field: number) => number,
  write: (handle: Handle, key: keyof OptionsOf<Table>, value: unknown) => void,
): void {
  for (const [key, { field, range }] of optionsAmong(columns)) {
    if (key in prototype) continue;
    Object.defineProperty(prototype, key, {
      configurable: true,
      get(this: Handle) {
        return isBit(range) ? read(this, field) === 1 : read(this, field);
      },
      set(this: Handle, value: unknown) {
        write(this, key as keyof OptionsOf<Table>, value);
      },
    });
  }
}
