import { test } from "vitest";
import * as CORE_SHADERS from "../../src/gpu/kernels-core.ts";
import { expectFallback, offerWithout } from "../support/faults.ts";

test.for(Object.entries(CORE_SHADERS))(
  "a GPU on which %s does nothing fails the start-up check",
  async ([, shader]) => {
    await offerWithout(shader);
    await expectFallback("wrong-result", /computes wrongly/);
  },
);
