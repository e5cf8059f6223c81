import { type Check, invalid } from "./checks.ts";

/** WGSL's keywords and reserved words, from its specification. */
const RESERVED = new RegExp(
  `^(${(
    "NULL Self abstract active alias alignas alignof as asm asm_fragment async attribute auto await become binding_array " +
    "break case cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment " +
    "concept const const_assert const_cast consteval constexpr constinit continue continuing crate debugger decltype " +
    "default delete demote demote_to_helper diagnostic discard do dynamic_cast else enable enum explicit export extends " +
    "extern external fallthrough false filter final finally fn for friend from fxgroup get goto groupshared highp if " +
    "impl implements import inline instanceof interface layout let loop lowp macro macro_rules match mediump meta mod " +
    "module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective " +
    "null nullptr of operator override package packoffset partition pass patch pixelfragment precise precision premerge " +
    "priv protected pub public readonly ref regardless register reinterpret_cast require requires resource restrict " +
    "return self set shared sizeof smooth snorm static static_assert static_cast std struct subroutine super switch " +
    "target template this thread_local throw trait true try type typedef typeid typename typeof union unless unorm " +
    "unsafe unsized use using var varying virtual volatile wgsl where while with writeonly yield"
  ).replaceAll(" ", "|")})$`,
);

/** A check of a name that may go into WGSL, and is none of `taken`. */
export function identifier(taken: readonly string[] = []): Check<string> {
  return (value, name) => {
    if (typeof value !== "string" || !/^[A-Za-z]\w{0,63}$/.test(value))
      throw invalid(name, value, "a letter and then up to 63 letters, digits or underscores");
    if (RESERVED.test(value)) throw invalid(name, value, "another name, since WGSL reserves that word");
    if (taken.includes(value)) throw invalid(name, value, "another name, since kernels have that one already");
    return value;
  };
}
