import { readdirSync } from "node:fs";
import { describe, test } from "vitest";
import { expectScenePlays, serveDemos } from "../support/demos.ts";

const open = serveDemos();
const scenes = readdirSync("demos/scenes").map((file) => file.replace(".ts", ""));

describe.each(["cpu", "gpu"])("on the %s", (backend) => {
  test.each(scenes)("the scene %s plays", (scene) => expectScenePlays(open, scene, backend));
});
