// AssemblyScript for one set of arguments. Where a function mostly moves numbers between rows, that is as fast as SIMD, in half the code.

import { JavaScriptPrinter } from "./javascript.ts";
import type { Kind, Place, Program, Scalar } from "./program.ts";

const TYPES: Readonly<Record<Kind, string>> = { number: "f64", boolean: "bool", integer: "i32" };

/** A record is the address of its row. */
export class ScalarPrinter extends JavaScriptPrinter {
  constructor(
    program: Program,
    private readonly bytesTo: (place: Place) => number,
  ) {
    super(program, () => 0);
  }

  protected override header(): string {
    const list = this.program.parameters.map(
      ({ name, type }) => `${name}: ${typeof type === "string" ? TYPES[type] : "i32"}`,
    );
    return `@inline export function ${this.program.name}(${list.join(", ")}): void`;
  }

  protected override zeroOf(kind: Kind): string {
    return `${TYPES[kind]}(0)`;
  }

  protected override store(place: Place, scalar: Scalar): string[] {
    return [`store<f64>(${place.parameter.name}, ${this.textOf(scalar)}, ${this.bytesTo(place)});`];
  }

  protected override expressionOf(scalar: Scalar): string {
    const { operator, operands, kind, value, place } = scalar;
    if (place) return `load<f64>(${place.parameter.name}, ${this.bytesTo(place)})`;
    if (value !== undefined && kind === "number") return `f64(${value.toExponential()})`;
    const [a, b, c] = operands.map((one) =>
      one.value !== undefined && operands.some((other) => other.kind === "integer") ? `${one.value}` : this.textOf(one),
    );
    if (operator === "select") return `select(${b}, ${c}, ${a})`;
    if (operator === "min" || operator === "max") return `${operator === "min" ? "least" : "most"}(${a}, ${b})`;
    return operands.some((one) => one.kind === "integer") && b ? `(${a} ${operator} ${b})` : super.expressionOf(scalar);
  }
}
