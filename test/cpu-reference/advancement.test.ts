import { expect, test } from "vitest";
import { Advancement, Outcome } from "../../cpu-reference/geometry/advancement.ts";

/** Follows the gap g - v t - a t² / 2 up to time 1. Its speed is given as `caution` times what it is. */
function follow([g, v, a], [targetGap, touchGap, stallRoom], caution = 1, maxAdvances = 100) {
  const advancement = new Advancement();
  advancement.start(1, maxAdvances);
  advancement.aim(targetGap, touchGap, stallRoom);
  advancement.acceleration = a;
  do {
    const { time } = advancement;
    advancement.gap = g - v * time - (a * time * time) / 2;
    advancement.closing = caution * (v + a * time);
  } while (advancement.advance());
  return advancement;
}

test.for([
  [4, 0],
  [1, 6],
  [-1, 8],
])("a gap that closes at a speed of %f and an acceleration of %f is met at the root of its equation", ([v, a]) => {
  const { outcome, time } = follow([1.25, v, a], [0.25, 0.25 + 1e-9, 0]);
  expect(outcome).toBe(Outcome.Met);
  expect(time).toBeCloseTo(a === 0 ? 1 / v : (Math.sqrt(v * v + 2 * a) - v) / a, 8);
});

test("a gap that would close after the end is missed, and one that closes at the end is met", () => {
  expect(follow([1, 0.99, 0], [0, 1e-9, 0]).outcome).toBe(Outcome.Missed);
  expect(follow([1, 1, 0], [0, 1e-9, 0]).outcome).toBe(Outcome.Met);
});

test("with a bound of twice the speed each advance halves the gap, until they run out", () => {
  const { outcome, time } = follow([1, 2, 0], [0, 1e-9, 0], 2, 3);
  expect([outcome, time]).toEqual([Outcome.Undecided, (1 - 2 ** -3) / 2]);
});

test("shapes that part have met if they start within the touching gap, but not if within the room of a stall", () => {
  expect(follow([0.01, -1, 0], [0, 0.02, 0]).outcome).toBe(Outcome.Met);
  expect(follow([0.01, -1, 0], [0, -Infinity, 0.02]).outcome).toBe(Outcome.Missed);
  expect(follow([0.01, 1, 0], [0, -Infinity, 0.02])).toMatchObject({ outcome: Outcome.Met, time: 0 });
});
