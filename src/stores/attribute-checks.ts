import { VALUE_TYPES, type ValueType } from "../../model/attribute.ts";
import { between, type Check, invalid, isList, oneOf, wholeBetween } from "../input/checks.ts";
import { identifier } from "../input/names.ts";

const MAX_F32 = 3.4028234663852886e38;
export const float = between(-MAX_F32, MAX_F32);
const INTEGERS: Partial<Record<ValueType, Check<number>>> = {
  i32: wholeBetween(-(2 ** 31), 2 ** 31 - 1),
  u32: wholeBetween(0, 2 ** 32 - 1),
};

export const COMPONENTS = ["x", "y", "z", "w"] as const;
export const valueType = oneOf(...(Object.keys(VALUE_TYPES) as ValueType[]));
/** In a kernel an attribute is a member of `body`, beside these. */
export const attributeName = identifier(
  "index mass inertia load position angle velocity angularVelocity force torque awake destroy".split(" "),
);

/** Checks a list in place. A name is put together only for an error. */
export function checkEach(list: unknown, name: string, check: Check<number>): ArrayLike<number> {
  if (!isList(list)) throw invalid(name, list, "an array or typed array of numbers");
  let i = 0;
  try {
    for (; i < list.length; i++) check(list[i], name);
  } catch {
    check(list[i], `${name}[${i}]`);
  }
  return list as ArrayLike<number>;
}

/** One value of a type, or `count` of them, as a list of numbers. */
export function valuesOf(type: ValueType, value: unknown, name: string, count = 1): ArrayLike<number> {
  const { width } = VALUE_TYPES[type];
  const check = INTEGERS[type] ?? float;
  if (isList(value)) {
    if (value.length === count * width || (width > 1 && value.length === width)) return checkEach(value, name, check);
    throw invalid(name, value, `one ${type}, or a list of ${count * width} numbers`);
  }
  if (width === 1) return [check(value, name)];
  const keys = COMPONENTS.slice(0, width);
  if (typeof value !== "object" || value === null) throw invalid(name, value, `a vector, as { ${keys.join(", ")} }`);
  return keys.map((key) => check((value as Record<string, unknown>)[key], `${name}.${key}`));
}
