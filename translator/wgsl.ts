// WGSL. A record is a struct of the same name, and a parameter that is written is a pointer.

import { Printer } from "./printer.ts";
import type { Kind, Parameter, Place, Program, RecordType, Scalar } from "./program.ts";

const TYPES: Readonly<Record<string, string>> = {
  number: "f32",
  boolean: "bool",
  integer: "u32",
  Vec2: "vec2f",
  Vec3: "vec3f",
};
/** The logical ones are those with no branch. */
const OPERATORS: Readonly<Record<string, string>> = { "===": "==", "!==": "!=", "&&": "&", "||": "|" };
/** How tightly an operator binds. The others bind least. */
const CALL = 4;
// prettier-ignore
const RANKS: Readonly<Record<string, number>> = {
  "+": 1, "-": 1, "*": 2, "/": 2, negate: 3, not: 3, select: CALL, abs: CALL, sqrt: CALL, min: CALL, max: CALL,
};

function typeOf(type: Kind | RecordType): string {
  const name = typeof type === "string" ? type : type.name;
  return TYPES[name] ?? name;
}

/** The declaration of a record's struct. A vector needs none. */
export function structOf({ name, members }: RecordType): string {
  const lines = Object.entries(members).map(([key, type]) => `  ${key}: ${typeOf(type)},\n`);
  return name in TYPES ? "" : `struct ${name} {\n${lines.join("")}}`;
}

export class WgslPrinter extends Printer {
  /** The parameters named in `globals` are the shader's variables of those names. */
  constructor(
    program: Program,
    private readonly globals: readonly string[],
  ) {
    super(program);
  }

  protected header(): string {
    const { name, parameters, result } = this.program;
    const list = parameters
      .filter((parameter) => !this.globals.includes(parameter.name))
      .map((one) => `${one.name}: ${this.isPointer(one) ? `ptr<function, ${typeOf(one.type)}>` : typeOf(one.type)}`);
    return `fn ${name}(${list.join(", ")})${result ? ` -> ${typeOf(result.kind)}` : ""}`;
  }

  protected declare(name: string, value: string, isMutable: boolean): string {
    return `${isMutable ? "var" : "let"} ${name} = ${value};`;
  }

  protected zeroOf(kind: Kind): string {
    return kind === "number" ? "0." : `${typeOf(kind)}()`;
  }

  protected store(place: Place, scalar: Scalar): string[] {
    return [`${this.placeOf(place)} = ${this.textOf(scalar)};`];
  }

  protected expressionOf({ operator, operands, kind, value, parameter, place }: Scalar): string {
    if (value !== undefined) return kind === "boolean" ? `${value === 1}` : `${value}`.replace(/^-?\d+$/, "$&.");
    if (parameter || place) return parameter?.name ?? this.placeOf(place!);
    const isWhole = operands.some((operand) => operand.kind === "integer");
    const rank = RANKS[operator] ?? 0;
    // The operators group from the left. A comparison as an argument could be taken for the start of a template.
    const least = (i: number): number => (rank === CALL ? 1 : Math.max(1, rank + i));
    const [a, b, c] = operands.map((one, i) => {
      if (isWhole && one.value !== undefined) return `${one.value}`;
      const isBare = this.isNamed(one) || one.operands.length === 0 || (RANKS[one.operator] ?? 0) >= least(i);
      return isBare ? this.textOf(one) : `(${this.textOf(one)})`;
    });
    if (operator === "select") return `select(${c}, ${b}, ${a})`;
    if (operator === "negate" || operator === "not") return `${operator === "not" ? "!" : "-"}${a}`;
    return rank === CALL ? `${operator}(${b ? `${a}, ${b}` : a})` : `${a} ${OPERATORS[operator] ?? operator} ${b}`;
  }

  private isPointer(parameter: Parameter): boolean {
    return !this.globals.includes(parameter.name) && this.stores.some((place) => place.parameter === parameter);
  }

  private placeOf({ parameter, path }: Place): string {
    return [this.isPointer(parameter) ? `(*${parameter.name})` : parameter.name, ...path].join(".");
  }
}
