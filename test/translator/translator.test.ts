import fc from "fast-check";
import { parseAst } from "vite";
import { expect, test } from "vitest";
import { advanceBlow } from "../../equations/contacts/collision.ts";
import { prepareContact } from "../../equations/contacts/prepare.ts";
import { solveContact } from "../../equations/contacts/solve.ts";
import { warmStart } from "../../equations/contacts/warm-start.ts";
import { solveHinge } from "../../equations/joints/hinge.ts";
import { solveJoint } from "../../equations/joints/solve.ts";
import { endMotion, integrate } from "../../equations/motion.ts";
import { seededRandom } from "../../scenes/random.ts";
import { equationOf } from "../../scripts/equations/modules.ts";
import { JavaScriptPrinter } from "../../translator/javascript.ts";
import { translate } from "../../translator/translate.ts";
import { runs } from "../support/properties.ts";

/** A program as a function whose records are objects. */
function compile(program) {
  const text = new JavaScriptPrinter(program, () => undefined).print();
  // oxlint-disable-next-line typescript/no-implied-eval
  return new Function(`return ${text.replace("export ", "")}`)();
}

function sample(type, name, random) {
  if (type === "boolean") return random(0, 1) < 0.6;
  if (type === "integer") return Math.floor(name === "flags" ? random(0, 256) : random(0, 11));
  if (type === "number")
    return random(0, 1) < 0.15 && name !== "timeScale" ? 0 : random(-0.5, 1) * 10 ** random(-3, 0.5);
  return Object.fromEntries(Object.entries(type.members).map(([key, member]) => [key, sample(member, key, random)]));
}

/** The translator takes it that numbers are finite, and does not keep the sign of a zero. */
const numbersOf = (value) =>
  typeof value === "object" ? Object.values(value).flatMap(numbersOf) : [Number(value ?? 0) + 0];

test.for(
  Object.entries({
    advanceBlow,
    prepareContact,
    warmStart,
    solveContact,
    solveHinge,
    solveJoint,
    integrate,
    endMotion,
  }),
)("the translation of %s does what its source does", ([name, source]) => {
  const program = equationOf(name);
  const translated = compile(program);
  fc.assert(
    fc.property(fc.integer({ min: 1 }), (seed) => {
      const random = seededRandom(seed);
      const given = program.parameters.map(({ type, name: own }) => sample(type, own, random));
      const [expected, actual] = [source, translated].map((run) => {
        const list = structuredClone(given);
        return numbersOf([run(...list), list]);
      });
      fc.pre(expected.every(Number.isFinite));
      expect(actual).toEqual(expected);
    }),
    runs(300),
  );
});

function translateText(body) {
  const text = `function f(x) {\n${body}\n}`;
  const [node] = parseAst(text).body;
  const placeOf = ({ start }) => `f.js:${text.slice(0, start).split("\n").length}`;
  const routine = { node, placeOf, lookUp: (name) => (name === "f" ? routine : undefined) };
  return translate("f", routine, [{ name: "x", type: "number" }]);
}

test("early returns, shadowed names and records that a branch changes keep their meaning", () => {
  const body = `let v = { a: x, b: 1 };
    if (x < 0) { const x = 5; if (v.a < -2) return x; v = { a: 2, b: x }; } else v.b += x;
    return v.a * v.b + x;`;
  expect([-3, -1, 2].map(compile(translateText(body)))).toEqual([5, 9, 8]);
});

test.for([
  ["let y = x;\nwhile (y > 1) y /= 2;", "f.js:3: this WhileStatement"],
  ["\n\nreturn Math.sin(x);", 'f.js:4: this call of "sin"'],
  ["return [x];", "f.js:2: this ArrayExpression"],
  ["\nreturn x + other;", 'f.js:3: "other"'],
  ["if (x) return 1;", "f.js:2: a number in place of a boolean"],
  ["return x % 2;", "f.js:2: the operator %"],
  ["return f(x);", "f.js:2: recursion"],
  ["const v = { x };\nreturn v.y;", 'f.js:3: the unknown member "y"'],
])("%j is refused, with its file and line", ([body, message]) => {
  expect(() => translateText(body)).toThrow(message);
});
