import { FluidArray } from "../../cpu-reference/particles/hot-loops.ts";
import { Header } from "../../cpu-reference/wasm/header.ts";
import { getInt } from "../common/memory.ts";

export function arrayAt(array: FluidArray): i32 {
  return getInt(Header.Addresses, array);
}
