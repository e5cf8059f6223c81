import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { expectDragAndPan, expectMotion, expectScenePlays, serveDemos, waitSteps } from "../support/demos.ts";

const openPath = serveDemos();
/** The picture takes hundreds of steps before its first frame, which is minutes on a software adapter. */
async function open(path) {
  const page = await openPath(path);
  page.setDefaultTimeout(1_200_000);
  return page;
}
const scenes = readdirSync("demos/scenes").map((file) => file.replace(".ts", ""));

describe.each(["cpu", "gpu"])("on the %s", (backend) => {
  test.each(scenes)("the scene %s plays", (scene) => expectScenePlays(open, scene, backend));

  test("every ball of the picture comes to its own colour", async () => {
    const page = await open(`?scene=picture&backend=${backend}&count=200`);
    expect(await page.getByText("own colour").textContent()).toMatch(/^200 of 200 /);
  });

  test("the walkers' record grows", async () => {
    const page = await open(`?scene=walkers&backend=${backend}&count=300`);
    const recordOf = async (generation) =>
      Number(/record (\S+) m/.exec(await page.getByText(`generation ${generation},`).textContent())[1]);
    const first = await recordOf(2);
    expect(await recordOf(5)).toBeGreaterThan(first);
    await waitSteps(page, 200);
    await page.screenshot({ path: `.cache/screenshots/walkers-evolved-${backend}.png` });
  });

  test("the horde's dead are counted and replaced", async () => {
    const page = await open(`?scene=horde&backend=${backend}&count=300`);
    const numberIn = async (id, pattern) =>
      Number(pattern.exec((await page.textContent(id)).replace(/(?<=\d),(?=\d)/, ""))[0]);
    await waitSteps(page, 1);
    const bodies = await numberIn("#bodies", /\d+/);
    while ((await numberIn("#report", /\d+(?= kills)/)) < 40) await waitSteps(page, 10);
    expect(await numberIn("#bodies", /\d+/)).toBeGreaterThan(bodies - 20);
  });
});

test("on the gpu the pointer drags a body, and elsewhere pans", () => expectDragAndPan(open, "gpu"));

test.each(["worker.html?backend=gpu", "three.html"])("the integration %s plays", async (path) =>
  expectMotion(await open(`integrations/${path}`)),
);

test("the comparison page plots both back ends, owns up to a software adapter, and offers its JSON", async () => {
  const page = await open("compare.html");
  await page.getByText("software adapter").waitFor();
  await page.fill("[name=most]", "500");
  await page.check("[value=planck]");
  await page.click("button");
  await page.getByText("Done.").waitFor();
  await page.screenshot({ path: ".cache/screenshots/compare.png" });
  expect(await page.textContent("#findings")).toMatch(/cpu holds 60 Hz.*The GPU.*by stage/);
  const { adapter, curves } = await page.evaluate(async () =>
    (await fetch(document.getElementById("download").href)).json(),
  );
  expect([adapter.software, Object.keys(curves), curves.cpu.map(({ bodies }) => bodies)]).toEqual([
    true,
    ["gpu", "cpu", "planck"],
    [251, 501],
  ]);
});
