// JavaScript that allocates nothing. A record is a row of a `Float64Array`, given as the array and where the row starts.

import { Printer } from "./printer.ts";
import type { Kind, Parameter, Place, Program, Scalar } from "./program.ts";

/** Where in its row a scalar lies. A parameter for which it gives nothing is an object. */
export type OffsetOf = (parameter: Parameter, path: readonly string[]) => number | undefined;

export class JavaScriptPrinter extends Printer {
  constructor(
    program: Program,
    private readonly offsetOf: OffsetOf,
  ) {
    super(program);
  }

  protected header(): string {
    const list = this.program.parameters.map((one) =>
      typeof one.type === "string" || this.offsetOf(one, []) === undefined ? one.name : `${one.name}$, ${one.name}`,
    );
    return `export function ${this.program.name}(${list.join(", ")})`;
  }

  protected declare(name: string, value: string, isMutable: boolean): string {
    return `${isMutable ? "let" : "const"} ${name} = ${value};`;
  }

  protected zeroOf(kind: Kind): string {
    return kind === "boolean" ? "false" : "0";
  }

  protected store(place: Place, scalar: Scalar): string[] {
    return [`${this.placeOf(place)} = ${this.textOf(scalar)};`];
  }

  protected expressionOf({ operator, operands, kind, value, parameter, place }: Scalar): string {
    if (value !== undefined) return kind === "boolean" ? `${value === 1}` : `(${value})`;
    if (parameter || place) return parameter?.name ?? this.placeOf(place!);
    const [a, b, c] = operands.map((operand) => this.textOf(operand));
    if (operator === "select") return `(${a} ? ${b} : ${c})`;
    if (operator === "negate" || operator === "not") return `(${operator === "not" ? "!" : "0 - "}${a})`;
    return /^\w/.test(operator) ? `Math.${operator}(${b ? `${a}, ${b}` : a})` : `(${a} ${operator} ${b})`;
  }

  private placeOf({ parameter, path }: Place): string {
    const [{ name }, offset] = [parameter, this.offsetOf(parameter, path)];
    return offset === undefined ? [name, ...path].join(".") : `${name}$[${name}${offset > 0 ? ` + ${offset}` : ""}]`;
  }
}
