import { pathShapes } from "scree2d";
import svgpath from "svgpath";
import { expect, test } from "vitest";
import { expectNear, expectScreeError } from "../support/worlds.ts";

const areasOf = (...args) => pathShapes(...args).map(({ area }) => Number(area.toFixed(6)));

test.for([
  "M0 0 L40 0 L40 40 Z",
  "0 0 40 0 40 40",
  "0,0 40,0\r\n\t40,40\r\n",
  "\uFEFFm0 0h40v40z",
  "M0,0H4e1V+40",
  "M0 0L.4e2-0 40.0.4E+2",
  "M40 40l0-40-40 0",
])("%j is a triangle of area 800", (data) => {
  expect(areasOf(data)).toEqual([800]);
});

test("curves and arcs follow their areas to within the tolerance", () => {
  // A parabolic segment is two thirds of its box, and this cubic arch three fifths of its controls' box.
  const cases = [
    ["M0 0 Q5 20 10 0", (2 / 3) * 10 * 10],
    ["M0 0 C0 10 10 10 10 0", 60],
    ["M0 0 Q5 20 10 0 T20 0 V-20 H0", 400],
    ["M-5 0a5 5 0 1010 0a5 5 0 10-10 0", 25 * Math.PI],
  ];
  for (const [data, area] of cases) expectNear(pathShapes(data, { tolerance: 0.001 })[0].area, area, 0.05);
  const [coarse] = pathShapes("M-5 0a5 5 0 1010 0a5 5 0 10-10 0");
  expect(coarse.vertices.length).toBeLessThan(60);
  expectNear(coarse.area, 25 * Math.PI, 0.01 * 25 * Math.PI);
});

test("arcs of every flag, tilt and size have the area that svgpath's own conversion gives them", () => {
  for (const flags of ["0 0", "0 1", "1 0", "1 1"]) {
    for (const ellipse of ["8 5 0", "8 5 33", "-9 7 -200", "1 2 70"]) {
      const data = `M1 2A${ellipse} ${flags} 7 5`;
      const [own, peer] = [data, svgpath(data).unarc().toString()].map(
        (path) => pathShapes(path, { tolerance: 1e-4 })[0],
      );
      expectNear(own.area, peer.area, 0.001 * peer.area);
      expectNear(own.centroid, peer.centroid, 0.005);
    }
  }
  expect(areasOf("M0 0A0 5 0 0 1 40 0V40a9 9 0 1 1 0 0")).toEqual([800]);
});

test("ten thousand subpaths are read, side by side or nested, and more are refused", () => {
  const row = (count) => Array.from({ length: count }, (_, i) => `M${2 * i} 0h1v1z`).join("");
  expect(pathShapes(row(10_000)).length).toBe(10_000);
  const nested = Array.from({ length: 10_000 }, (_, i) => `M${-i - 1} ${-i - 1}H${i + 1}V${i + 1}H${-i - 1}z`);
  expect(pathShapes(nested.join("")).length).toBe(5000);
  expectScreeError(() => pathShapes(row(10_001)), "limit-exceeded", /10001 subpaths/);
});

test("nested subpaths are holes and islands by turns, whichever way they wind", () => {
  const square = (size) => `M${-size} ${-size}H${size}V${size}H${-size}Z`;
  expect(areasOf([1, 4, 3, 2].map(square).join("") + "M10 0h1v1z")).toEqual([64 - 36, 16 - 4, 0.5]);
});

const totalArea = (...args) => pathShapes(...args).reduce((sum, { area }) => sum + area, 0);

test.for([
  ["an outline that overshoots its start", "M0 0h10v10h-10v-10.001z", 100, 100],
  ["squares that overlap", "M0 0h10v10h-10zM12 12h-4v-4h4z", 108, 112],
  ["the same from another corner", "M0 0h10v10h-10zM8 8h4v4h-4z", 108, 112],
  ["the same, wound against each other", "M0 0h10v10h-10zM8 8v4h4v-4z", 108, 108],
  ["a square inside another, wound alike", "M0 0h10v10h-10zM2 2h6v6h-6z", 64, 100],
  ["the same, wound against each other", "M0 0h10v10h-10zM2 2v6h6v-6z", 64, 64],
  ["squares that share a side", "M0 0h1v1h-1zM1 0h1v1h-1z", 2, 2],
  ["a bow tie", "0 0 2 2 2 0 0 2", 2, 2],
])("%s: %s fills %d by the even-odd rule and %d by the non-zero one", ([, data, evenOdd, nonZero]) => {
  expectNear(totalArea(data), evenOdd, 1e-9);
  expectNear(totalArea(data, { fillRule: "evenodd" }), evenOdd, 1e-9);
  expectNear(totalArea(data, { fillRule: "nonzero" }), nonZero, 1e-9);
});

test("a long landscape that crosses itself is read along either axis, and a scribble is refused", () => {
  const ridge = Array.from({ length: 20_001 }, (_, i) => [i, 10 + (i % 2) + i / 1e5]);
  const outline = [[0, 0], ...ridge, [20_000, 0]];
  for (const points of [outline, outline.map((point) => point.toReversed())])
    expectNear(totalArea(`M${points.join(" ")}zM-1 -1h2v2h-2z`), 20_000 * 10.6 + 2, 1);
  const scribble = (length) => () =>
    pathShapes(Array.from({ length }, (_, i) => `${(i * i) % 50_021} ${i % 2}`).join(" "));
  expectScreeError(scribble(3000), "limit-exceeded", /crosses itself more than 100000 times/);
  expectScreeError(scribble(50_000), "limit-exceeded", /too many long edges/);
});

test("a path can be scaled and flipped, or kept as chains", () => {
  expectNear(pathShapes("0 0 30 0 30 30", { scale: { x: 0.1, y: -0.1 } })[0].centroid, { x: 2, y: -1 }, 1e-12);
  const chains = pathShapes("M0 0h1v1z M5 0h1v1", { chains: true });
  expect(chains.map(({ type, children }) => [type, children.length])).toEqual([
    ["chain", 3],
    ["chain", 2],
  ]);
  expect(pathShapes("M0 0h9").map(({ type }) => type)).toEqual(["chain"]);
});

test("bad path data is refused, with the reason", () => {
  expectScreeError(() => pathShapes("M0 0 L1 x"), "invalid-shape", /no SVG path.*pos 8/);
  expectScreeError(() => pathShapes(""), "invalid-shape", /draws nothing/);
  expectScreeError(() => pathShapes("0 0 2 2 2 0", { fillRule: "odd" }), "invalid-argument", /"evenodd", "nonzero"/);
  expectScreeError(() => pathShapes("M0 0 L1e99 0 1 1"), "invalid-argument", /1e\+99/);
  expectScreeError(() => pathShapes("M0 0 Q1e6 1e6 9 0", { tolerance: 1e-9 }), "limit-exceeded", /points/);
  expectScreeError(() => pathShapes(null), "invalid-argument", /a string/);
});
