import { expect, test } from "vitest";
import { CHECKS } from "../../checks/all.ts";
import { testDevice } from "../support/worlds.ts";

test.for(CHECKS.map(({ name, run }) => [name, run]))("%s", async ([, run]) => {
  await expect(run(await testDevice())).resolves.toBeUndefined();
});
