import { expect, test } from "vitest";
import { crossover, FRAME_MS, largestAt60Hz } from "../../bench/curves.ts";

const curveOf = (timeOf) => [250, 500, 1000, 2000, 4000].map((bodies) => ({ bodies, stepMs: timeOf(bodies) }));
const linear = curveOf((bodies) => (FRAME_MS * bodies) / 1500);

test("the largest world at 60 Hz lies where the curve crosses a frame", () => {
  expect(largestAt60Hz(linear)).toEqual({ bodies: 1500, isLowerBound: false });
  expect(largestAt60Hz(curveOf(() => 1))).toEqual({ bodies: 4000, isLowerBound: true });
  expect(largestAt60Hz(curveOf(() => 99))).toEqual({ bodies: 0, isLowerBound: false });
});

test("the crossover lies where the curves cross, if they do", () => {
  const flat = (stepMs) => curveOf(() => stepMs);
  expect([FRAME_MS / 2, 0.1, 99].map((stepMs) => crossover(flat(stepMs), linear))).toEqual([750, 250, undefined]);
});
