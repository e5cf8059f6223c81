import { readdirSync } from "node:fs";
import { describe, test } from "vitest";
import { expectDragAndPan, expectMotion, expectScenePlays, serveDemos } from "../support/demos.ts";

const open = serveDemos();
const scenes = readdirSync("demos/scenes").map((file) => file.replace(".ts", ""));

describe.each(["cpu", "gpu"])("on the %s", (backend) => {
  test.each(scenes)("the scene %s plays", (scene) => expectScenePlays(open, scene, backend));
});

test("on the gpu the pointer drags a body, and elsewhere pans", () => expectDragAndPan(open, "gpu"));

test("the worker plays on the gpu", async () => expectMotion(await open("integrations/worker.html?backend=gpu")));
