import { test } from "vitest";
import { firstKernelsFor } from "../../src/gpu/kernels.ts";
import { expectFallback, offerWithout } from "../support/faults.ts";

test.for(firstKernelsFor({}).map((shader) => [shader.name, shader]))(
  "a GPU on which %s does nothing fails the start-up check",
  async ([, shader]) => {
    await offerWithout(shader);
    await expectFallback("wrong-result", /computes wrongly/);
  },
);
