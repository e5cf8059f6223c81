// What the variables of a function hold while it is translated, and how a branch changes that.

import type { Branch, Kind, Parameter, Place, ProgramBuilder, RecordType, Scalar } from "./program.ts";

/** A variable or a member. One with a `place` is in memory, and has a value only while that is known. */
export interface Cell {
  value: Value | undefined;
  readonly place?: Place;
  readonly kind?: Kind;
  /** Cells are numbered as they are made. */
  readonly serial: number;
}

export class RecordValue {
  constructor(
    readonly cells: ReadonlyMap<string, Cell>,
    /** For a part of a parameter. */
    readonly type?: RecordType,
    /** A branch or a read has copied it, so a write would not reach the original. */
    readonly isCopy = false,
  ) {}
}

export type Value = Scalar | RecordValue;

/** A fault of the source. Whoever knows the place adds that. */
export class Refusal extends Error {}

export class Memory {
  /** For each open branch, what the cells that it has changed held before. */
  private readonly journals: Map<Cell, Value | undefined>[] = [];
  private count = 0;
  /** The cells before this one may not be changed now. */
  private firstFree = 0;

  constructor(private readonly builder: ProgramBuilder) {}

  cell(value: Value | undefined): Cell {
    return { value, serial: this.count++ };
  }

  record(members: Iterable<readonly [string, Value]>, isCopy = false): RecordValue {
    return new RecordValue(new Map(Array.from(members, ([key, value]) => [key, this.cell(value)])), undefined, isCopy);
  }

  /** The value of a parameter, or of a part of one. */
  argument(parameter: Parameter, type = parameter.type, path: string[] = []): Value {
    if (typeof type === "string") return this.builder.create(type, "parameter", { parameter });
    const cells = Object.entries(type.members).map(([key, member]): [string, Cell] => [
      key,
      typeof member === "string"
        ? { ...this.cell(undefined), kind: member, place: { parameter, path: [...path, key], isWritten: false } }
        : this.cell(this.argument(parameter, member, [...path, key])),
    ]);
    return new RecordValue(new Map(cells), type);
  }

  read(cell: Cell): Value {
    const { value, place, kind } = cell;
    if (place && !value) return this.note(cell, this.builder.create(kind!, "load", { place }));
    if (!value) throw new Refusal("a variable that has no value");
    return value instanceof RecordValue && value.type?.isValue ? this.record(this.membersOf(value), true) : value;
  }

  membersOf({ cells }: RecordValue): [string, Value][] {
    return Array.from(cells, ([key, cell]) => [key, this.read(cell)]);
  }

  /** Writes a member of a record. */
  write(record: RecordValue, key: string, value: Value): void {
    const cell = record.cells.get(key);
    if (!cell || record.isCopy) throw new Refusal(`a write to "${key}" of a record that is a copy, or lacks it`);
    const { place, value: inner } = cell;
    if (!record.type) return this.set(cell, value);
    if (place && !(value instanceof RecordValue) && value.kind === cell.kind) {
      if (value === inner) return;
      place.isWritten = true;
      this.builder.statements.push({ type: "store", place, scalar: value });
      this.set(cell, value);
    } else if (inner instanceof RecordValue && inner.type?.isValue && value instanceof RecordValue) {
      for (const [name, part] of this.membersOf(value)) this.write(inner, name, part);
    } else throw new Refusal(`a value that does not fit "${key}"`);
  }

  set(cell: Cell, value: Value): void {
    if (cell.serial < this.firstFree) throw new Refusal("a write within ?:, && or ||");
    this.note(cell, value);
  }

  /** Runs what may change only its own variables. */
  withoutEffects<T>(act: () => T): T {
    const { firstFree } = this;
    this.firstFree = this.count;
    const result = act();
    this.firstFree = firstFree;
    return result;
  }

  /** Follows both arms. Afterwards each cell holds what the arm that was taken has left in it. */
  branch(condition: Scalar, arms: readonly [() => void, () => void]): void {
    const { builder, journals } = this;
    if (condition.value !== undefined) return arms[1 - condition.value]();
    if (condition.operator === "not") return this.branch(condition.operands[0], [arms[1], arms[0]]);
    const { count } = this;
    const changes = arms.map(() => new Map<Cell, Value | undefined>());
    const [first, second] = arms.map((arm, i) => {
      journals.push(new Map());
      const statements = builder.scope(arm);
      for (const [cell, before] of journals.pop()!) {
        if (cell.serial >= count) continue;
        changes[i].set(cell, cell.value);
        cell.value = before;
      }
      return statements;
    });
    const branch: Branch = { type: "branch", condition, arms: [first, second], merges: [] };
    builder.statements.push(branch);
    for (const cell of new Set(changes.flatMap((changed) => [...changed.keys()]))) {
      const [a, b] = changes.map((changed) => (changed.has(cell) ? changed.get(cell) : cell.value));
      // What only one arm knows of memory is read again.
      this.note(cell, a && b && this.merge(branch, cell.value, a, b));
    }
  }

  /** Combines two values of one shape, scalar by scalar. */
  combine(a: Value, b: Value, join: (a: Scalar, b: Scalar, path: string[]) => Scalar, path: string[] = []): Value {
    if (a === b) return a;
    if (!(a instanceof RecordValue || b instanceof RecordValue) && a.kind === b.kind) return join(a, b, path);
    if (!(a instanceof RecordValue && b instanceof RecordValue) || a.type || b.type)
      throw new Refusal("a choice between values of different types, or between records in memory");
    const members = this.membersOf(a).map(([key, part]): [string, Value] => {
      if (!b.cells.has(key)) throw new Refusal(`a choice between records of which one lacks "${key}"`);
      return [key, this.combine(part, this.read(b.cells.get(key)!), join, [...path, key])];
    });
    return this.record(members, true);
  }

  private note<T extends Value | undefined>(cell: Cell, value: T): T {
    const journal = this.journals.at(-1);
    if (journal && !journal.has(cell)) journal.set(cell, cell.value);
    cell.value = value;
    return value;
  }

  private merge({ merges }: Branch, former: Value | undefined, a: Value, b: Value): Value {
    return this.combine(a, b, (first, second, path) => {
      const before = path.reduce((part, key) => (part as RecordValue | undefined)?.cells.get(key)?.value, former);
      const result = this.builder.create(first.kind, "merge");
      merges.push({ result, before: before as Scalar | undefined, arms: [first, second] });
      return result;
    });
  }
}
