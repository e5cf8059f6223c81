import { MAX_MAGNITUDE } from "../../model/constants.ts";
import { ScreeError } from "./error.ts";
import { frozenVec2, type Vec2 } from "./vec2.ts";

/** Returns a value that is safe to keep, or throws an error that calls the argument `name`. */
export type Check<T> = (value: unknown, name: string) => T;

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  return isList(value) ? `a list of ${value.length}` : "an object";
}

export function invalid(name: string, value: unknown, expected: string): ScreeError {
  return new ScreeError("invalid-argument", `${name} is ${describe(value)}. Give ${expected}.`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function between(min: number, max: number): Check<number> {
  return (value, name) => {
    if (typeof value === "number" && value >= min && value <= max) return value;
    throw invalid(name, value, `a number from ${min} to ${max}`);
  };
}

export function wholeBetween(min: number, max: number): Check<number> {
  return (value, name) => {
    if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
    throw invalid(name, value, `a whole number from ${min} to ${max}`);
  };
}

export const real = between(-MAX_MAGNITUDE, MAX_MAGNITUDE);
export const nonNegative = between(0, MAX_MAGNITUDE);
export const positive = between(1 / MAX_MAGNITUDE, MAX_MAGNITUDE);

export const MIN_EXTENT = 1e-5;
/** The size of a shape. */
export const extent = between(MIN_EXTENT, MAX_MAGNITUDE);

export const boolean: Check<boolean> = (value, name) => {
  if (typeof value === "boolean") return value;
  throw invalid(name, value, "true or false");
};

export const text: Check<string> = (value, name) => {
  if (typeof value === "string") return value;
  throw invalid(name, value, "a string");
};

export function callback(value: unknown, name: string): void {
  if (typeof value !== "function") throw invalid(name, value, "a function");
}

export const anything: Check<unknown> = (value) => value;

export function oneOf<const T extends string>(...choices: T[]): Check<T> {
  return (value, name) => {
    const choice = choices.find((candidate) => candidate === value);
    if (choice !== undefined) return choice;
    throw invalid(name, value, `one of ${choices.map((candidate) => `"${candidate}"`).join(", ")}`);
  };
}

function isReal(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= MAX_MAGNITUDE;
}

export const vector: Check<Vec2> = (value, name) => {
  if (typeof value !== "object" || value === null || isList(value)) throw invalid(name, value, "a vector, as { x, y }");
  const { x, y } = value as Partial<Vec2>;
  // Names are put together only for an error, since queries check vectors by the thousand.
  return isReal(x) && isReal(y) ? frozenVec2(x, y) : frozenVec2(real(x, `${name}.x`), real(y, `${name}.y`));
};

/** A vector of any length but zero. */
export const direction: Check<Vec2> = (value, name) => {
  const checked = vector(value, name);
  if (Math.abs(checked.x) + Math.abs(checked.y) >= 1 / MAX_MAGNITUDE) return checked;
  throw invalid(`the length of ${name}`, 0, "a vector that has a direction");
};

export function listOf<T>(check: Check<T>): Check<T[]> {
  return (value, name) => {
    if (!Array.isArray(value)) throw invalid(name, value, "an array");
    return [...(value as unknown[])].map((item, i) => check(item, `${name}[${i}]`));
  };
}

/** An array or typed array, checked in place: it may be too long to copy or to name each item of. */
export const reals: Check<ArrayLike<number>> = (value, name) => {
  if (!isList(value)) throw invalid(name, value, "an array or typed array of numbers");
  for (let i = 0; i < value.length; i++) {
    if (!isReal(value[i])) real(value[i], `${name}[${i}]`);
  }
  return value as ArrayLike<number>;
};
