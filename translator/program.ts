// What a function is translated to: straight-line arithmetic on scalars, with branches, and no calls.

export type Kind = "number" | "boolean" | "integer";

/** The type of a record. One that `isValue`, such as a vector, is read and written whole. */
export interface RecordType {
  readonly name: string;
  readonly isValue: boolean;
  readonly members: Readonly<Record<string, Kind | RecordType>>;
}

export interface Parameter {
  readonly name: string;
  readonly type: Kind | RecordType;
}

/** One scalar of a record that is a parameter. */
export interface Place {
  readonly parameter: Parameter;
  readonly path: readonly string[];
  isWritten: boolean;
}

/** The operations. `select` takes a condition first, and a `merge` has its value from the branch that lists it. */
export type Operator = keyof typeof OPERATIONS | "constant" | "parameter" | "load" | "merge";

export interface Scalar {
  readonly id: number;
  readonly kind: Kind;
  readonly operator: Operator;
  readonly operands: readonly Scalar[];
  /** Of a constant, in which a boolean is 0 or 1. */
  readonly value?: number;
  readonly parameter?: Parameter;
  readonly place?: Place;
}

/** A variable that one or both arms of a branch change. It has no `before` if it had no value then. */
export interface Merge {
  readonly result: Scalar;
  readonly before: Scalar | undefined;
  readonly arms: readonly [Scalar, Scalar];
}

export interface Branch {
  readonly type: "branch";
  readonly condition: Scalar;
  readonly arms: readonly [Statement[], Statement[]];
  readonly merges: Merge[];
}

export type Statement =
  | { readonly type: "define"; readonly scalar: Scalar }
  | { readonly type: "store"; readonly place: Place; readonly scalar: Scalar }
  | Branch;

export interface Program {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly body: readonly Statement[];
  readonly result: Scalar | undefined;
}

/** The forms of `min` and `max` may differ beside a NaN, and in the sign of a zero. */
const OPERATIONS = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => a / b,
  "&": (a: number, b: number) => a & b,
  "|": (a: number, b: number) => a | b,
  "<": (a: number, b: number) => a < b,
  "<=": (a: number, b: number) => a <= b,
  ">": (a: number, b: number) => a > b,
  ">=": (a: number, b: number) => a >= b,
  "===": (a: number, b: number) => a === b,
  "!==": (a: number, b: number) => a !== b,
  "&&": (a: number, b: number) => a + b === 2,
  "||": (a: number, b: number) => a + b > 0,
  not: (a: number) => a === 0,
  negate: (a: number) => -a,
  abs: Math.abs,
  sqrt: Math.sqrt,
  min: Math.min,
  max: Math.max,
  select: (condition: number, a: number, b: number) => (condition ? a : b),
};

export type Operation = keyof typeof OPERATIONS;

/** Writes a program's statements. It folds constants, and makes each value only once in a scope. */
export class ProgramBuilder {
  statements: Statement[] = [];
  private known = new Map<string, Scalar>();
  private count = 0;

  /** A scalar that equals no other. */
  create(kind: Kind, operator: Operator, details: Partial<Scalar> = {}): Scalar {
    const scalar = { id: this.count++, kind, operator, operands: [], ...details };
    if (operator !== "merge") this.statements.push({ type: "define", scalar });
    return scalar;
  }

  constant(value: number | boolean): Scalar {
    const kind = typeof value === "number" ? "number" : "boolean";
    return this.once(`${value}`, () => this.create(kind, "constant", { value: Number(value) + 0 }));
  }

  apply(operator: Operation, kind: Kind, ...operands: Scalar[]): Scalar {
    if (operands.every(({ value }) => value !== undefined)) {
      const value = (OPERATIONS[operator] as (...all: number[]) => number)(...operands.map((one) => one.value!));
      return this.constant(kind === "boolean" ? Boolean(value) : value);
    }
    const key = [operator, ...operands.map(({ id }) => id)].join();
    return this.simplify(operator, operands) ?? this.once(key, () => this.create(kind, operator, { operands }));
  }

  /** Returns the statements that `write` makes. What they define is not known after them. */
  scope(write: () => void): Statement[] {
    const { statements, known } = this;
    const inner = (this.statements = []);
    this.known = new Map(known);
    write();
    Object.assign(this, { statements, known });
    return inner;
  }

  private once(key: string, create: () => Scalar): Scalar {
    if (!this.known.has(key)) this.known.set(key, create());
    return this.known.get(key)!;
  }

  /** These hold for finite numbers, but for the sign of a zero. So a vector with parts of 0 or ±1 costs no more than the rest of it. */
  private simplify(operator: Operation, [a, b, c]: Scalar[]): Scalar | undefined {
    if (operator === "select") return a.value === undefined && b !== c ? undefined : a.value === 0 ? c : b;
    if (operator === "negate" || operator === "not") return a.operator === operator ? a.operands[0] : undefined;
    const [given, other] = b?.value === undefined ? [a, b] : [b, a];
    if (operator === "&&" || operator === "||")
      return given.value === undefined ? undefined : given.value === Number(operator === "&&") ? other : given;
    if (operator === "*" && given.value === -1) return this.apply("negate", "number", other);
    if (operator === "*") return given.value === 0 ? given : given.value === 1 ? other : undefined;
    if (operator !== "+" && operator !== "-") return operator === "/" && b.value === 1 ? a : undefined;
    if (given.value === 0) return operator === "-" && given === a ? this.apply("negate", "number", b) : other;
    return b.operator === "negate" ? this.apply(operator === "+" ? "-" : "+", "number", a, b.operands[0]) : undefined;
  }
}
