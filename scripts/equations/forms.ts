// The three forms of the equations that the build makes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { JavaScriptPrinter, type OffsetOf } from "../../translator/javascript.ts";
import type { Parameter, Program, RecordType } from "../../translator/program.ts";
import { ScalarPrinter } from "../../translator/scalar.ts";
import { type Passing, type SimdLayout, SimdPrinter } from "../../translator/simd.ts";
import { structOf, WgslPrinter } from "../../translator/wgsl.ts";
import { offsetIn, scalarCountOf } from "./layouts.ts";
import { equationFiles, equationOf, forgetModules, ROOT } from "./modules.ts";

const ID = "virtual:equations";
const STAGE = { work: "interleaved", contact: "interleaved", hasTwo: "shared", useBias: "shared" } as const;

/** The functions of `assembly/equations`, and how they take the parameters that are not gathered. The plan is shared. */
const SIMD_FUNCTIONS: Readonly<Record<string, Readonly<Record<string, Passing>>>> = {
  integrate: { isFirst: "shared", isLast: "shared" },
  prepareFromSurfaces: { contact: "interleaved" },
  startContact: STAGE,
  gaugeContact: STAGE,
  noteApproaches: STAGE,
  solvePoints: STAGE,
  overshoot: STAGE,
  solveFriction: STAGE,
  applyContact: STAGE,
  solveHinge: { flags: "shared", solves: "shared", useBias: "shared" },
};

/** And those that take one item at a time. */
const SCALAR_FUNCTIONS = [
  "beginMotion",
  "endMotion",
  "storeContact",
  "placeJoint",
  "startJoint",
  "tuneJoint",
  "keepJoint",
  "readJoint",
];

export function javaScriptOf(names: readonly string[]): string {
  const offsetOf: OffsetOf = ({ name, type }, path) => (name === "plan" ? undefined : offsetIn(type, path, 1));
  return names.map((name) => new JavaScriptPrinter(equationOf(name) as Program, offsetOf).print()).join("\n");
}

export function assemblyScript(): string {
  const constants: number[] = [];
  const addressOf = (value: number): string =>
    `CONSTANTS + ${8 * (constants.includes(value) ? constants.indexOf(value) : constants.push(value) - 1)}`;
  const functions = Object.entries(SIMD_FUNCTIONS).map(([name, passings]) => {
    const passingOf = (one: Parameter): Passing =>
      one.name === "plan" ? "shared" : (passings[one.name] ?? "gathered");
    const offsetOf: SimdLayout["offsetOf"] = ({ parameter, path }) =>
      8 * offsetIn(parameter.type, path, passingOf(parameter) === "interleaved" ? 2 : 1);
    return new SimdPrinter(equationOf(name) as Program, {
      passingOf,
      offsetOf,
      addressOf,
      sink: "Header.Sink",
    }).print();
  });
  return [
    'import { least, most } from "./common/lanes";',
    'import { Header } from "../cpu-reference/wasm/header";',
    `const CONSTANTS = i32(memory.data<f64>([${constants.map((value) => value.toExponential()).join(", ")}]));`,
    `export const WORK_BYTES = ${16 * scalarCountOf(equationOf("Work") as RecordType)};`,
    ...functions,
    ...SCALAR_FUNCTIONS.map((name) =>
      new ScalarPrinter(
        equationOf(name) as Program,
        ({ parameter, path }) => 8 * offsetIn(parameter.type, path, 1),
      ).print(),
    ),
  ].join("\n");
}

/** A function or a struct, with an import of the structs that it needs. The plan is the shader's own. */
export function wgslOf(name: string): string {
  const equation = equationOf(name);
  const isProgram = "body" in equation;
  const types = isProgram ? equation.parameters.map(({ type }) => type) : Object.values(equation.members);
  const needed = types.flatMap((type) =>
    typeof type !== "string" && type.name !== "Plan" && structOf(type) ? type.name : [],
  );
  const code = isProgram ? new WgslPrinter(equation, ["plan"]).print() : structOf(equation);
  return `${needed.length > 0 ? `#import { ${needed.join(", ")} }` : ""}\n${code}\n`;
}

/** Importing `virtual:equations` gives the JavaScript forms of the functions that its declaration lists. */
export function equations(): Plugin {
  return {
    name: "equations",
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    watchChange: forgetModules,
    load(id) {
      if (id !== `\0${ID}`) return undefined;
      const declaration = join(ROOT, "cpu-reference/equations.d.ts");
      for (const file of [declaration, ...equationFiles()]) this.addWatchFile(file);
      const names = readFileSync(declaration, "utf8").matchAll(/export const (\w+)/g);
      return javaScriptOf(Array.from(names, ([, name]) => name));
    },
  };
}
