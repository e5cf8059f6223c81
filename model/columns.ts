// A table is rows of numbers in one array, and a field is read as rows[slot * Stride + Field]. Each table has an enum of
// its fields, which hot loops get as constants, and beside it one declaration of each column.

import { MAX_COORDINATE, MAX_MAGNITUDE, MAX_SLOTS } from "./constants.ts";

/** The values that a column may hold. Zero is always one, since a vacant row is all zeros. */
export interface Range {
  readonly min: number;
  readonly max: number;
  /** The device holds it as an integer. */
  readonly isWhole?: boolean;
  /** Whether NaN may stand for no value. */
  readonly isOptional?: boolean;
}

/** Its key is its name in snapshots, in WGSL's structs and, for an option, in the API. */
export interface Column {
  readonly field: number;
  readonly range: Range;
  /** A vector takes this many fields. */
  readonly width?: number;
  /** What an option has unless it is given, and any column has in a snapshot from before it was added. Default 0. */
  readonly initial?: number;
  /** A program gives an option, and reads and writes it on a handle. What is derived is not saved. */
  readonly role?: "option" | "derived";
}

export type Columns = Readonly<Record<string, Column>>;

export interface TableFormat {
  readonly stride: number;
  readonly columns: Columns;
}

export const whole = (min: number, max: number): Range => ({ min, max, isWhole: true });
export const optional = <Kind extends Range>(range: Kind): Kind => ({ ...range, isOptional: true });

export const ANY: Range = { min: -Infinity, max: Infinity };
export const FINITE: Range = { min: -Number.MAX_VALUE, max: Number.MAX_VALUE };
export const SIZE: Range = { min: 0, max: Number.MAX_VALUE };
/** REAL and NON_NEGATIVE are for numbers that a program gives. */
export const REAL: Range = { min: -MAX_MAGNITUDE, max: MAX_MAGNITUDE };
export const NON_NEGATIVE: Range = { min: 0, max: MAX_MAGNITUDE };
/** Wide enough for a point at the end of the range, after a shift of the origin. */
export const COORDINATE: Range = { min: -2 * MAX_COORDINATE, max: 2 * MAX_COORDINATE };
export const UNIT: Range = { min: -1.001, max: 1.001 };
/** As an option, it is a boolean. */
export const BIT = { min: 0, max: 1, isWhole: true } as const;
export const WORD = whole(-(2 ** 31), 2 ** 32 - 1);
export const SLOT = whole(0, MAX_SLOTS);
export const ID = whole(0, 2 ** 52);
