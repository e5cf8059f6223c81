// AssemblyScript that runs a function for two sets of arguments at once, in the lanes of f64x2. A boolean is a mask.
// An arm of an `if` is skipped if neither lane takes it, and else changes only the lanes that do.

import { indented, Printer } from "./printer.ts";
import type { Branch, Parameter, Place, Program, Scalar, Statement } from "./program.ts";

/**
 * How a parameter is given. A record is `gathered` from two rows, at two addresses; `interleaved`, with both lanes of each
 * scalar side by side; or `shared` by the lanes. A boolean or an integer that is `shared` is a plain one.
 */
export type Passing = "gathered" | "interleaved" | "shared";

export interface SimdLayout {
  passingOf(parameter: Parameter): Passing;
  /** In bytes. */
  offsetOf(place: Place): number;
  /** The address of a number in memory. V8 would build a vector constant anew at each use. */
  addressOf(constant: number): string;
  /** The address of a spare row, to which a lane that takes no part writes. That costs less than a branch. */
  readonly sink: string;
}

const INSTRUCTIONS: Readonly<Record<string, string>> = {
  "+": "f64x2.add",
  "-": "f64x2.sub",
  "*": "f64x2.mul",
  "/": "f64x2.div",
  "<": "f64x2.lt",
  "<=": "f64x2.le",
  ">": "f64x2.gt",
  ">=": "f64x2.ge",
  "===": "f64x2.eq",
  "!==": "f64x2.ne",
  "&&": "v128.and",
  "||": "v128.or",
  not: "v128.not",
  abs: "f64x2.abs",
  sqrt: "f64x2.sqrt",
  min: "f64x2.pmin",
  max: "f64x2.pmax",
};
const ZERO = "f64x2.splat(0)";
const LANES = [0, 1];

/** A load from gathered rows, or a store to them. */
interface Move {
  readonly place: Place;
  readonly scalar: Scalar;
  readonly isStore: boolean;
}

/** One lane of each of two vectors. */
const lanesOf = ([a, b]: string[], lane: number): string => `v128.shuffle<f64>(${a}, ${b}, ${lane}, ${lane + 2})`;

export class SimdPrinter extends Printer {
  /** The lanes that take part, unless all do. */
  private mask: string | undefined;

  constructor(
    program: Program,
    private readonly layout: SimdLayout,
  ) {
    super(program);
  }

  protected header(): string {
    const { name, parameters, result } = this.program;
    const list = parameters.map((parameter) => {
      const [{ name: own, type }, passing] = [parameter, this.layout.passingOf(parameter)];
      if (typeof type !== "string") return passing === "gathered" ? `${own}$0: i32, ${own}$1: i32` : `${own}: i32`;
      return `${own}: ${passing !== "shared" ? "v128" : type === "boolean" ? "bool" : "i32"}`;
    });
    return `@inline export function ${name}(${list.join(", ")}): ${result ? "v128" : "void"}`;
  }

  protected declare(name: string, value: string, isMutable: boolean): string {
    return `${isMutable ? "let" : "const"} ${name} = ${value};`;
  }

  protected zeroOf(): string {
    return ZERO;
  }

  /** A scalar as a vector. */
  protected override resultOf(scalar: Scalar): string {
    return this.isPlain(scalar) ? `i64x2.splat(-i64(${this.textOf(scalar)}))` : this.textOf(scalar);
  }

  protected expressionOf(scalar: Scalar): string {
    const { operator, operands, kind, value, parameter, place } = scalar;
    if (value !== undefined && kind === "boolean") return `${value === 1}`;
    if (value !== undefined) return value === 0 ? ZERO : `v128.load_splat<f64>(${this.layout.addressOf(value)})`;
    if (parameter || place) return parameter?.name ?? this.load(place!);
    if (this.isPlain(scalar)) {
      const [a, b] = operands.map((one) => (one.kind === "number" ? `${one.value}` : this.textOf(one)));
      return operator === "not" ? `(!${a})` : `(${a} ${operator} ${b})`;
    }
    const plain = operands.findIndex((one) => this.isPlain(one));
    if (operator === "&&" && plain >= 0)
      return `(${this.textOf(operands[plain])} ? ${this.resultOf(operands[1 - plain])} : ${ZERO})`;
    const [a, b, c] = operands.map((one) => this.resultOf(one));
    if (operator === "select" && plain === 0) return `(${this.textOf(operands[0])} ? ${b} : ${c})`;
    if (operator === "select") return choose(a, b, c);
    return operator === "negate" ? `f64x2.sub(${ZERO}, ${a})` : `${INSTRUCTIONS[operator]}(${b ? `${a}, ${b}` : a})`;
  }

  /** Two numbers that lie side by side in gathered rows are moved as a vector of each row, which halves the loads and stores. */
  protected override block(statements: readonly Statement[]): string[] {
    const lines: string[] = [];
    for (let i = 0; i < statements.length; i++) {
      const [one, next] = [statements[i], statements.at(i + 1)].map((statement) => this.moveOf(statement));
      const isPair =
        one &&
        next?.place.parameter === one.place.parameter &&
        next.isStore === one.isStore &&
        this.layout.offsetOf(next.place) === this.layout.offsetOf(one.place) + 8;
      if (!isPair) lines.push(...this.statement(statements[i]));
      else lines.push(...(one.isStore ? this.storePair(one, next) : this.loadPair(one, next)));
      i += Number(Boolean(isPair));
    }
    return lines;
  }

  protected store(place: Place, scalar: Scalar): string[] {
    const name = this.newName();
    const offset = this.layout.offsetOf(place);
    const isGathered = this.layout.passingOf(place.parameter) === "gathered";
    if (!this.mask && !isGathered) return [`v128.store(${place.parameter.name}, ${this.resultOf(scalar)}, ${offset});`];
    const stores = LANES.map(
      (lane) =>
        `v128.store_lane<f64>(${this.targetOf(place, lane)}, ${name}, ${lane}, ${offset + (isGathered ? 0 : 8 * lane)});`,
    );
    return [this.declare(name, this.resultOf(scalar), false), ...stores];
  }

  protected override branch(branch: Branch): string[] {
    if (this.isPlain(branch.condition)) return super.branch(branch);
    const [outer, condition] = [this.mask, this.newName()];
    const lines = [...this.declareMerges(branch), this.declare(condition, this.textOf(branch.condition), false)];
    [condition, `v128.not(${condition})`].forEach((own, arm) => {
      const mask = (this.mask = this.newName());
      const body = this.arm(branch, arm, (value, name) => choose(mask, this.resultOf(value), name));
      if (body.length === 0) return;
      lines.push(this.declare(mask, outer ? `v128.and(${outer}, ${own})` : own, false));
      lines.push(this.declare(`${mask}$`, `i64x2.bitmask(${mask})`, false), `if (${mask}$) {`, ...indented(body), "}");
    });
    this.mask = outer;
    return lines;
  }

  /** The row to which a lane writes. */
  private targetOf({ parameter }: Place, lane: number): string {
    const { mask, layout } = this;
    const own = layout.passingOf(parameter) === "gathered" ? `${parameter.name}$${lane}` : parameter.name;
    return mask ? `select(${own}, ${layout.sink}, ${mask}$ & ${1 << lane})` : own;
  }

  private moveOf(statement: Statement | undefined): Move | undefined {
    if (!statement || statement.type === "branch" || !this.isUsed(statement.scalar)) return undefined;
    const isStore = statement.type === "store";
    const place = isStore ? statement.place : statement.scalar.place;
    return place && this.layout.passingOf(place.parameter) === "gathered"
      ? { place, scalar: statement.scalar, isStore }
      : undefined;
  }

  private loadPair(...moves: Move[]): string[] {
    const [{ place }] = moves;
    const rows = LANES.map(() => this.newName());
    const loadOf = (lane: number): string =>
      `v128.load(${place.parameter.name}$${lane}, ${this.layout.offsetOf(place)})`;
    return [
      ...rows.map((name, lane) => this.declare(name, loadOf(lane), false)),
      ...moves.map(({ scalar }, i) => this.declare(this.name(scalar), lanesOf(rows, i), false)),
    ];
  }

  private storePair(...moves: Move[]): string[] {
    const [{ place }] = moves;
    const values = moves.map(() => this.newName());
    const offset = this.layout.offsetOf(place);
    return [
      ...moves.map(({ scalar }, i) => this.declare(values[i], this.resultOf(scalar), false)),
      ...LANES.map((lane) => `v128.store(${this.targetOf(place, lane)}, ${lanesOf(values, lane)}, ${offset});`),
    ];
  }

  /** Whether it is the same in both lanes, and so no vector. */
  private isPlain({ kind, operator, operands, parameter, value }: Scalar): boolean {
    if (kind === "number" || operator === "select" || operator === "merge" || operator === "load") return false;
    if (parameter || value !== undefined) return !parameter || this.layout.passingOf(parameter) === "shared";
    return operands.some((one) => one.kind === "integer") || operands.every((one) => this.isPlain(one));
  }

  /** The offset is the instruction's own, which saves an addition. */
  private load(place: Place): string {
    const [row, offset] = [place.parameter.name, this.layout.offsetOf(place)];
    const passing = this.layout.passingOf(place.parameter);
    if (passing !== "gathered") return `v128.load${passing === "shared" ? "_splat<f64>" : ""}(${row}, ${offset})`;
    return `v128.load_lane<f64>(${row}$1, v128.load_zero<f64>(${row}$0, ${offset}), 1, ${offset})`;
  }
}

function choose(mask: string, a: string, b: string): string {
  if (a === ZERO || b === ZERO) return b === ZERO ? `v128.and(${mask}, ${a})` : `v128.andnot(${b}, ${mask})`;
  return `v128.bitselect(${a}, ${b}, ${mask})`;
}
