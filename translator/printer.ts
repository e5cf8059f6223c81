// Prints a program in a language like C. It leaves out what is never used, and names only what is used twice.

import type { Branch, Kind, Place, Program, Scalar, Statement } from "./program.ts";

const isLeaf = ({ operator }: Scalar): boolean => operator === "constant" || operator === "parameter";

export abstract class Printer {
  /** What the program writes. */
  protected readonly stores: Place[] = [];
  private readonly uses = new Map<Scalar, number>();
  private readonly names = new Map<Scalar, string>();
  private nameCount = 0;

  constructor(protected readonly program: Program) {
    this.use(program.result);
    this.countUses(program.body);
  }

  /** The whole function. */
  print(): string {
    const { body, result } = this.program;
    const lines = [...this.block(body), ...(result ? [`return ${this.resultOf(result)};`] : [])];
    return [`${this.header()} {`, ...indented(lines), "}"].join("\n");
  }

  protected abstract header(): string;
  protected abstract declare(name: string, value: string, isMutable: boolean): string;
  protected abstract expressionOf(scalar: Scalar): string;
  protected abstract store(place: Place, scalar: Scalar): string[];
  protected abstract zeroOf(kind: Kind): string;

  protected resultOf(scalar: Scalar): string {
    return this.textOf(scalar);
  }

  protected textOf(scalar: Scalar): string {
    return this.names.get(scalar) ?? this.expressionOf(scalar);
  }

  protected isNamed(scalar: Scalar): boolean {
    return this.names.has(scalar);
  }

  protected isUsed(scalar: Scalar): boolean {
    return this.uses.has(scalar);
  }

  protected newName(): string {
    return `_${(this.nameCount++).toString(36)}`;
  }

  protected block(statements: readonly Statement[]): string[] {
    return statements.flatMap((statement) => this.statement(statement));
  }

  protected statement(statement: Statement): string[] {
    if (statement.type === "store") return this.store(statement.place, statement.scalar);
    if (statement.type === "branch") return this.isLive(statement) ? this.branch(statement) : [];
    const { scalar } = statement;
    // A load of what is also written must stay in its place.
    if (isLeaf(scalar) || (this.uses.get(scalar) ?? 0) < (scalar.place?.isWritten ? 1 : 2)) return [];
    const value = this.expressionOf(scalar);
    return [this.declare(this.name(scalar), value, false)];
  }

  protected branch(branch: Branch): string[] {
    const lines = [...this.declareMerges(branch), `if (${this.textOf(branch.condition)}) {`];
    const [first, second] = [0, 1].map((arm) => indented(this.arm(branch, arm, (value) => this.resultOf(value))));
    return [...lines, ...first, ...(second.length > 0 ? ["} else {", ...second] : []), "}"];
  }

  protected declareMerges(branch: Branch): string[] {
    return this.mergesOf(branch).map(({ result, before, arms }) => {
      const value = before && arms.includes(before) ? this.resultOf(before) : this.zeroOf(result.kind);
      return this.declare(this.name(result), value, true);
    });
  }

  /** `valueOf` gives what a merged variable is set to. */
  protected arm(branch: Branch, arm: number, valueOf: (value: Scalar, name: string) => string): string[] {
    const { nameCount } = this;
    const lines = this.block(branch.arms[arm]);
    for (const { result, before, arms } of this.mergesOf(branch))
      if (arms[arm] !== before) lines.push(`${this.textOf(result)} = ${valueOf(arms[arm], this.textOf(result))};`);
    // Names that are used again compress better.
    this.nameCount = nameCount;
    return lines;
  }

  protected name(scalar: Scalar): string {
    return this.names.set(scalar, this.newName()).get(scalar)!;
  }

  private mergesOf({ merges }: Branch): Branch["merges"] {
    return merges.filter(({ result }) => this.uses.has(result));
  }

  private isLive(statement: Statement): boolean {
    if (statement.type !== "branch") return statement.type === "store";
    return this.mergesOf(statement).length > 0 || statement.arms.flat().some((inner) => this.isLive(inner));
  }

  protected use(scalar: Scalar | undefined): void {
    if (scalar) this.uses.set(scalar, (this.uses.get(scalar) ?? 0) + 1);
  }

  /** Counts the uses of the operands of a scalar that is itself used. */
  protected useOperands({ operands }: Scalar): void {
    for (const operand of operands) this.use(operand);
  }

  /** Goes backward, so that all the uses of a scalar are known before its own operands are counted. */
  private countUses(statements: readonly Statement[]): void {
    for (const statement of statements.toReversed()) {
      if (statement.type === "define") {
        if (this.uses.has(statement.scalar)) this.useOperands(statement.scalar);
      } else if (statement.type === "store") {
        this.stores.push(statement.place);
        this.use(statement.scalar);
      } else if (this.isLive(statement)) {
        this.use(statement.condition);
        for (const { arms } of this.mergesOf(statement)) for (const value of arms) this.use(value);
        for (const arm of statement.arms) this.countUses(arm);
      }
    }
  }
}

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
