import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { findReadOnlyWrite } from "../../src/kernels/find-write.ts";
import { addCrate, addGround } from "../support/events.ts";
import { at, expectScreeError, makeWorld } from "../support/worlds.ts";

const NUMBERS = "index mass inertia load position.x angle velocity.y angularVelocity force.x torque hp aim.y".split(
  " ",
);
const OF_BODIES = [...NUMBERS, "awake", "destroy", "velocity", "aim"].flatMap((key) => [
  `bodyA.${key}`,
  `bodyB.${key}`,
]);
const OF_CONTACT = ["normal", "normal.x", "point.y", "approachSpeed"].map((key) => `contact.${key}`);
const OF_ALL = ["time.dt", "time.step"];
/** For each stage, what both forms can name and neither can write. */
const READ_ONLY = {
  beforeStep: [...NUMBERS.slice(0, 4).map((key) => `body.${key}`), ...OF_ALL],
  afterStep: ["body.mass", ...OF_ALL],
  preSolve: [...OF_BODIES, ...OF_CONTACT, ...OF_ALL],
  postSolve: [...OF_BODIES, ...OF_CONTACT, "contact.impulse", "contact.began", ...OF_ALL],
};

/** A world with a crate on the ground, and what makes kernels for it. */
async function makeScene(backend) {
  const world = await makeWorld(backend);
  addGround(world);
  const crate = addCrate(world);
  const attributes = [world.createAttribute("hp"), world.createAttribute("aim", { type: "vec2f" })];
  const inputs = { attributes, params: { pull: 1, goal: at(0, 0) }, buffers: { flow: Float32Array.of(5, NaN) } };
  const create = (stage, forms) =>
    world[stage.endsWith("Solve") ? "createContactKernel" : "createKernel"]({ stage, ...inputs, ...forms });
  return { world, crate, create };
}

/** A function in sloppy mode, in which a write to a frozen object does nothing. */
// oxlint-disable-next-line typescript/no-implied-eval -- a module's own functions are all strict
const sloppy = (code) => new Function("{ body, bodyA, bodyB, contact, params, time, buffers }", code);

describe("in js", () => {
  test.each(Object.keys(READ_ONLY))(
    "each read-only member of a %s kernel refuses a write, and none harms the world",
    async (stage) => {
      const [{ world, crate, create }, twin] = [await makeScene("cpu"), await makeScene("cpu")];
      const others = ["params.pull", "params.goal", "params.goal.x", "buffers.flow"];
      if (stage === "postSolve") others.push("contact.enabled", "contact.friction");
      for (const path of [...READ_ONLY[stage], ...others]) {
        const kernel = await create(stage, {
          js: sloppy(`${stage.endsWith("Step") ? "body.velocity.x = 9;" : ""} ${path} = ${path};`),
        });
        expect(() => world.step()).toThrow(
          expect.objectContaining({
            name: "ScreeError",
            message: expect.stringContaining(`writes to ${path}, which is read-only`),
          }),
        );
        kernel.destroy();
        twin.world.step();
      }
      expect([world.stepCount, crate.position, crate.linearVelocity]).toEqual([
        twin.world.stepCount,
        twin.crate.position,
        twin.crate.linearVelocity,
      ]);
    },
  );

  test("a write to a buffer is an error, and is undone", async () => {
    const { world, create } = await makeScene("cpu");
    const seen = [];
    await create("beforeStep", {
      js: ({ buffers, time }) => seen.push(time.step < 3 ? buffers.flow[0]++ : buffers.flow[0]),
    });
    // This takes two steps.
    expectScreeError(() => world.step(), "invalid-argument", /buffers\.flow\[0\].*setBuffer/);
    world.step();
    expect(seen).toEqual([5, 5, 5]);
  });

  test("what is read-only can be copied, and put in a member that is not", async () => {
    const { world, crate, create } = await makeScene("cpu");
    let copied;
    await create("postSolve", {
      js: ({ bodyB, contact }) => (copied = { ...contact, normal: { ...contact.normal }, ...bodyB.aim }),
    });
    await create("afterStep", { js: ({ body, params }) => (body.position = params.goal) });
    world.step();
    expect(Object.keys(copied)).toEqual(["normal", "point", "approachSpeed", "impulse", "began", "x", "y"]);
    expect([copied.normal.y, copied.began, crate.position]).toEqual([1, true, at(0, 0)]);
  });
});

describe("in WGSL", () => {
  test.each(Object.keys(READ_ONLY))("a write to each read-only member of a %s kernel is found", (stage) => {
    for (const path of READ_ONLY[stage])
      expect(findReadOnlyWrite(`fn each() { ${path} = ${path}; }`, stage)).toEqual({ path, offset: 12 });
  });

  const HELPERS = `fn put(a: array<f32, 2>, to: ptr<private, f32>) { *to = a[0]; }
    fn pass_on(to: ptr<private, f32>) { put(array<f32, 2>(1, max(2, 3)), to); }
    fn peek(at: ptr<private, f32>) -> f32 { return *at; }`;

  test.each([
    "body.mass *= 2;",
    "body.index <<= 1u;",
    "body.index++;",
    "for (; body.index > 0; body.index--) {}",
    "for (body.load = 0; false;) {}",
    "body /* a /* nested */ comment */ . mass\n= 1;",
    "(body).mass = 1;",
    "*&body.mass = 1;",
    "let p = &body; (*p).mass = 1;",
    "let p: ptr<private, f32>= &body.mass; let q = p; *q = 1;",
    "pass_on(&body.torque); pass_on(&body.mass);",
    "{ var body = 1; body = 2; } body.mass = 1;",
    "for (var body = 0; body < 2; body++) { if true {} } body.mass = 1;",
    "let body = &body; (*body).mass = 1;",
    "var copy = body; copy.mass = 2; body = copy;",
    "switch 1 { default: { body.mass = 1; } }",
  ])("`%s` is found", (code) => {
    expect(findReadOnlyWrite(`${HELPERS} fn each() { ${code} }`, "beforeStep")?.path).toMatch(
      /^body\.(mass|index|load)$/,
    );
  });

  test("a write is refused with the program's own line, and the world goes on", async () => {
    const { world, create } = await makeScene("gpu");
    for (const [stage, line, reason] of [
      ["beforeStep", "body.mass = 2;", "writes to body.mass, which is read-only"],
      ["preSolve", "bodyA.destroy = true;", "writes to bodyA.destroy, which is read-only"],
      ["postSolve", "contact.normal[0] += 1;", "writes to contact.normal, which is read-only"],
      ["postSolve", "contact.enabled = false;", "enabled"],
      ["afterStep", "params.pull = 2;", "read-only"],
      ["afterStep", "flow[0] = 2;", "read-only"],
    ]) {
      const error = await create(stage, { wgsl: `// One\r\nfn each() {\n  ${line}\n}` }).catch((thrown) => thrown);
      expect([error.name, error.code]).toEqual(["ScreeError", "invalid-argument"]);
      expect(error.message.split(`line 3, \`${line}\``)[1]).toContain(reason);
    }
    await stepAll(1, world);
  });

  test("reads, comments, copies and the program's own names raise no alarm", async () => {
    const { world, crate, create } = await makeScene("gpu");
    await create("beforeStep", {
      wgsl: `${HELPERS}
        struct Own { time: f32, mass: f32 }
        var<private> contact: Own;
        var<private> bodyA: Own;
        fn weight() -> f32 { return 10 * body.mass; }
        fn clear(body: ptr<function, Own>) { (*body).mass = 0; }
        fn each() {
          // body.mass = 1;
          /* /* */ body.mass = 1; */
          if body.mass == 1 || body.mass >= 2 || body.index != 0 || body.load <= 3 { _ = body.mass; }
          for (var time = 0; body.index < 0u; time++) { time += 1; }
          contact.time = time.dt;
          bodyA.mass = peek(&body.mass);
          pass_on(&body.torque);
          var changed = body;
          changed.mass = 2;
          var other = bodyA;
          other.mass = 1;
          contact = other;
          var saved = body;
          saved.hp = changed.mass;
          body = saved;
          { var<function> body: Own; body.mass = 1; clear(&body); }
          var time = time;
          time.dt = 0;
          body.force.y = weight();
          body.velocity.x = body.hp;
          body.position.y = 5;
        }`,
    });
    await stepAll(1, world);
    expect(crate.linearVelocity.x).toBe(2);
  });
});
