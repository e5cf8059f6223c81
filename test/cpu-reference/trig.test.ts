import { expect, test } from "vitest";
import { angleOf, rotationOf } from "../../model/math/trig.ts";
import { seededRandom } from "../../scenes/random.ts";
import { expectNear } from "../support/worlds.ts";

test("rotationOf agrees with Math.cos and Math.sin", () => {
  const random = seededRandom(1);
  for (const reach of [1e-3, 7, 1e4, 1e8]) {
    for (let i = 0; i < 200; i++) {
      const angle = random(-reach, reach);
      expectNear(rotationOf(angle), { x: Math.cos(angle), y: Math.sin(angle) }, 1e-15);
    }
  }
  expect(rotationOf(0)).toEqual({ x: 1, y: 0 });
});

test("angleOf agrees with Math.atan2, and gives π for half a turn", () => {
  const random = seededRandom(2);
  for (let i = 0; i < 1000; i++) {
    const [x, y] = [random(-5, 5), random(-5, 5)];
    expectNear(angleOf(x, y), Math.atan2(y, x), 1e-15);
  }
  expect([angleOf(-1, 0), angleOf(-1, -0), angleOf(-1, -1e-20)]).toEqual([Math.PI, Math.PI, Math.PI]);
});
