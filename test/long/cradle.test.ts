import { describe, test } from "vitest";
import { expectCradleClicks } from "../support/cradle.ts";
import { BACKENDS } from "../support/worlds.ts";

describe.each(BACKENDS)("on the %s", (backend) => {
  test.for([0, 0.001])("Newton's cradle with gaps of %f m still sends out one ball after a minute", (gap) =>
    expectCradleClicks(backend, gap, 60),
  );
});
