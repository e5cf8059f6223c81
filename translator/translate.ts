// Translates a JavaScript function by running it on symbols. So calls are inlined, records fall apart into scalars,
// constants fold, and only the parameters need types. It takes an ESTree syntax tree from any parser.
//
// The subset: numbers, booleans, flags and records of them; `const`, `let`, assignments, `if` and `return`; arithmetic,
// comparisons, `?:`, `&&`, `||` and `!`; `Math.abs`, `sqrt`, `min` and `max`; and calls of other such functions.

import type * as Tree from "estree";
import { type Kind, type Operation, type Parameter, type Program, ProgramBuilder, type Scalar } from "./program.ts";
import { type Cell, Memory, RecordValue, Refusal, type Value } from "./values.ts";

/** A function, and the module that it is in. */
export interface Routine {
  readonly node: Tree.Function;
  /** What a name that is not local stands for. */
  lookUp(name: string): number | Routine | undefined;
  /** The file and line of a node. */
  placeOf(node: Tree.Node): string;
}

interface Frame {
  readonly routine: Routine;
  readonly variables: Map<string, Cell>;
  readonly result: Cell;
}

const MAX_CALL_DEPTH = 32;
const MATH: Readonly<Record<string, number>> = { abs: 1, sqrt: 1, min: 2, max: 2 };

const mayReturn = (node: Tree.Statement | null | undefined): boolean =>
  node?.type === "ReturnStatement" ||
  (node?.type === "BlockStatement" && node.body.some(mayReturn)) ||
  (node?.type === "IfStatement" && (mayReturn(node.consequent) || mayReturn(node.alternate)));

function refuse(what: string): never {
  throw new Refusal(what);
}

const nameOf = (node: Tree.Node, isComputed = false): string =>
  node.type === "Identifier" && !isComputed ? node.name : refuse("a name that is computed");

class Translation {
  readonly builder = new ProgramBuilder();
  readonly memory = new Memory(this.builder);
  private depth = 0;

  call(routine: Routine, values: Value[]): Value | undefined {
    const { params, body } = routine.node;
    const frame = { routine, variables: new Map<string, Cell>(), result: this.memory.cell(undefined) };
    if (++this.depth > MAX_CALL_DEPTH) refuse("recursion");
    if (params.length !== values.length) refuse(`a call with ${values.length} of ${params.length} arguments`);
    params.forEach((pattern, i) => this.at(pattern, frame, () => this.declare(pattern, values[i], frame)));
    if (body.type === "BlockStatement") this.run(body.body, frame, () => {});
    else frame.result.value = this.evaluate(body, frame);
    this.depth--;
    return frame.result.value;
  }

  private at<T>(node: Tree.Node, { routine }: Frame, act: () => T): T {
    try {
      return act();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new SyntaxError(`${routine.placeOf(node)}: ${error.message} cannot be translated.`, { cause: error });
    }
  }

  private declare(pattern: Tree.Pattern, value: Value, frame: Frame): void {
    if (pattern.type !== "ObjectPattern") return void frame.variables.set(nameOf(pattern), this.memory.cell(value));
    for (const property of pattern.properties) {
      if (property.type !== "Property") refuse("a rest element");
      this.declare(property.value, this.memberOf(value, nameOf(property.key, property.computed)), frame);
    }
  }

  /** `next` is what follows the statements, unless they return. So what follows an early return becomes its `else`. */
  private run([node, ...rest]: readonly Tree.Statement[], frame: Frame, next: () => void): void {
    if (!node) return next();
    const goOn = (): void => this.run(rest, frame, next);
    const block = (inner: Tree.Statement[], after: () => void): void =>
      this.run(inner, { ...frame, variables: new Map(frame.variables) }, after);
    this.at(node, frame, () => {
      if (node.type === "ReturnStatement") {
        const { argument } = node;
        const value =
          argument?.type === "CallExpression"
            ? this.invoke(argument, frame)
            : argument && this.evaluate(argument, frame);
        return value && this.memory.set(frame.result, value);
      }
      if (node.type === "BlockStatement") return block(node.body, goOn);
      if (node.type === "IfStatement") {
        const after = mayReturn(node) ? () => block(rest, next) : () => {};
        const arm = (statement?: Tree.Statement | null) => () => block(statement ? [statement] : [], after);
        this.memory.branch(this.scalarOf(node.test, frame, "boolean"), [arm(node.consequent), arm(node.alternate)]);
        if (mayReturn(node)) return undefined;
      } else if (node.type === "VariableDeclaration" && node.kind !== "var") {
        for (const { id, init } of node.declarations)
          this.declare(id, this.evaluate(init ?? refuse("a variable with no first value"), frame), frame);
      } else if (node.type === "ExpressionStatement") this.perform(node.expression, frame);
      else refuse(`this ${node.type}`);
      return goOn();
    });
  }

  private perform(node: Tree.Expression, frame: Frame): void {
    if (node.type === "CallExpression") return void this.invoke(node, frame);
    if (node.type !== "AssignmentExpression") refuse("a statement that is no call and no assignment");
    const { left, right, operator } = node;
    const value =
      operator === "="
        ? this.evaluate(right, frame)
        : this.binary(operator.slice(0, -1), this.scalarOf(left, frame), this.scalarOf(right, frame));
    if (left.type !== "MemberExpression")
      return this.memory.set(frame.variables.get(nameOf(left)) ?? refuse("a write to an outer variable"), value);
    this.memory.write(this.recordOf(this.evaluate(left.object, frame)), nameOf(left.property, left.computed), value);
  }

  private invoke({ callee, arguments: given }: Tree.CallExpression, frame: Frame): Value | undefined {
    if (callee.type === "MemberExpression") {
      const name = nameOf(callee.property, callee.computed);
      if (nameOf(callee.object) !== "Math" || MATH[name] !== given.length) refuse(`this call of "${name}"`);
      return this.builder.apply(
        name as Operation,
        "number",
        ...given.map((one) => this.scalarOf(one, frame, "number")),
      );
    }
    const routine = frame.routine.lookUp(nameOf(callee));
    const values = given.map((one) => this.evaluate(one, frame));
    return typeof routine === "object"
      ? this.call(routine, values)
      : refuse(`the unknown function "${nameOf(callee)}"`);
  }

  private evaluate(node: Tree.Node, frame: Frame): Value {
    return this.at(node, frame, () => {
      const { builder, memory } = this;
      switch (node.type) {
        case "Literal":
          return builder.constant(typeof node.value === "boolean" ? node.value : finite(node.value, `${node.raw}`));
        case "Identifier": {
          const cell = frame.variables.get(node.name);
          return cell ? memory.read(cell) : builder.constant(finite(frame.routine.lookUp(node.name), `"${node.name}"`));
        }
        case "MemberExpression":
          return this.memberOf(this.evaluate(node.object, frame), nameOf(node.property, node.computed));
        case "ObjectExpression":
          return memory.record(node.properties.flatMap((property) => this.membersOf(property, frame)));
        case "CallExpression":
          return this.invoke(node, frame) ?? refuse("the value of a function that may return none");
        case "UnaryExpression":
          if (node.operator === "!")
            return builder.apply("not", "boolean", this.scalarOf(node.argument, frame, "boolean"));
          if (node.operator !== "-") refuse(`the operator ${node.operator}`);
          return builder.apply("negate", "number", this.scalarOf(node.argument, frame, "number"));
        case "BinaryExpression":
          return this.binary(node.operator, this.scalarOf(node.left, frame), this.scalarOf(node.right, frame));
        case "LogicalExpression":
          return this.binary(
            node.operator,
            this.scalarOf(node.left, frame),
            this.speculate(node.right, frame) as Scalar,
          );
        case "ConditionalExpression": {
          const condition = this.scalarOf(node.test, frame, "boolean");
          const [a, b] = [node.consequent, node.alternate].map((arm) => this.speculate(arm, frame));
          return memory.combine(a, b, (x, y) => builder.apply("select", x.kind, condition, x, y));
        }
        default:
          return refuse(`this ${node.type}`);
      }
    });
  }

  /** For an operand that JavaScript may skip. Here it is always worked out, so it must change nothing. */
  private speculate(node: Tree.Node, frame: Frame): Value {
    return this.memory.withoutEffects(() => this.evaluate(node, frame));
  }

  private binary(operator: string, a: Scalar, b: Scalar): Scalar {
    const isAll = (kind: Kind): boolean =>
      [a, b].every((one) => one.kind === kind || (kind === "integer" && one.kind === "number" && one.value! % 1 === 0));
    const apply = (kind: Kind): Scalar => this.builder.apply(operator as Operation, kind, a, b);
    if (/^[-+*/]$/.test(operator) && isAll("number")) return apply("number");
    if (/^[&|]$/.test(operator) && isAll("integer")) return apply("integer");
    if (/^([<>]=?|[=!]==)$/.test(operator) && (isAll("number") || isAll("integer"))) return apply("boolean");
    if (/^(&&|\|\|)$/.test(operator) && isAll("boolean")) return apply("boolean");
    return refuse(`the operator ${operator} on a ${a.kind} and a ${b.kind}`);
  }

  private membersOf(node: Tree.Property | Tree.SpreadElement, frame: Frame): [string, Value][] {
    if (node.type === "SpreadElement") return this.memory.membersOf(this.recordOf(this.evaluate(node.argument, frame)));
    return [[nameOf(node.key, node.computed), this.evaluate(node.value, frame)]];
  }

  private memberOf(value: Value, key: string): Value {
    return this.memory.read(this.recordOf(value).cells.get(key) ?? refuse(`the unknown member "${key}"`));
  }

  private recordOf(value: Value): RecordValue {
    return value instanceof RecordValue ? value : refuse(`a ${value.kind} in place of a record`);
  }

  private scalarOf(node: Tree.Node, frame: Frame, kind?: Kind): Scalar {
    const value = this.evaluate(node, frame);
    if (value instanceof RecordValue) refuse("a record in place of a scalar");
    return value.kind === (kind ?? value.kind) ? value : refuse(`a ${value.kind} in place of a ${kind}`);
  }
}

/** WGSL has no infinity. */
const finite = (value: unknown, name: string): number =>
  Number.isFinite(value) ? (value as number) : refuse(`${name}, which is no finite number,`);

/** No two of its records may be the same in memory. Throws a `SyntaxError` that names the file and line of what is outside the subset. */
export function translate(name: string, routine: Routine, parameters: readonly Parameter[]): Program {
  const translation = new Translation();
  const result = translation.call(
    routine,
    parameters.map((parameter) => translation.memory.argument(parameter)),
  );
  if (result instanceof RecordValue)
    throw new SyntaxError(`${routine.placeOf(routine.node)}: ${name} returns a record.`);
  return { name, parameters, body: translation.builder.statements, result };
}
