import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { at, BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const DT = 1 / 60;
const inRow = (count) => Array.from({ length: 2 * count }, (_, i) => (i % 2 ? 0 : i));
const addGround = (world) => world.createBody({ type: "static", shape: box(40, 1), position: at(0, -0.5) });
const counting = (options = {}) => ({
  ...options,
  counters: ["runs"],
  wgsl: "fn each() { count_runs(1); }",
  js: ({ count }) => count.runs(1),
});

describe.each(BACKENDS)("on the %s", (backend) => {
  test("a force from a kernel accelerates what is in its mask by F / m, with the parameters of each step", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const [pulled, other] = [2, 1].map((category) =>
      world.createBody({ shape: box(1, 2), position: at(5 * category, 0), filter: { category } }),
    );
    const kernel = await world.createKernel({
      mask: 2,
      params: { pull: 3, along: at(1, 0) },
      wgsl: "fn each() { body.force += params.pull * body.mass * params.along; body.torque = body.inertia; }",
      js({ body, params }) {
        body.force.x += params.pull * body.mass * params.along.x;
        body.force.y += params.pull * body.mass * params.along.y;
        body.torque = body.inertia;
      },
    });
    for (const params of [{}, { pull: 6 }, { along: at(0, -1) }]) {
      kernel.params = params;
      world.step();
    }
    kernel.enabled = false;
    await stepAll(2, world);
    expectNear(pulled.linearVelocity, at(9 * DT, -6 * DT), 1e-6);
    expectNear(pulled.angularVelocity, 3 * DT, 1e-6);
    expect([other.speed, kernel.params]).toEqual([0, { pull: 6, along: at(0, -1) }]);
  });

  test("kernels run in creation order, before the step and after it, and see what those before them wrote", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const body = world.createBody({ shape: circle(0.5), position: at(1e6 + 0.001, 0) });
    const log = world.createAttribute("log", { type: "vec4f" });
    const kernelOf = (stage, wgsl, js) =>
      world.createKernel({ stage, attributes: [log], wgsl: `fn each() { ${wgsl} }`, js });
    await Promise.all([
      kernelOf(
        "afterStep",
        "body.log.y = body.position.y; body.log.z = time.dt * f32(time.step); body.position.y = 7; body.angle = 4;",
        ({ body, time }) => {
          Object.assign(body.log, { y: body.position.y, z: time.dt * time.step });
          body.position = { x: body.position.x, y: 7 };
          body.angle = 4;
        },
      ),
      kernelOf("beforeStep", "body.velocity.y = 30;", ({ body }) => (body.velocity.y = 30)),
      kernelOf("beforeStep", "body.velocity.y *= 2; body.log.x = f32(body.index) + 1;", ({ body }) => {
        body.velocity.y *= 2;
        body.log.x = body.index + 1;
      }),
    ]);
    await stepAll(2, world);
    [...(await log.read())].forEach((value, i) => expectNear(value, [1, 8, 2 * DT, 0][i], 1e-5));
    expectNear(body.position, at(1e6 + 0.001, 7), 1e-6);
    expectNear(body.angle, 4 - 2 * Math.PI, 1e-6);
    expect(await world.findBodies({ point: at(1e6, 7) })).toEqual(Uint32Array.of(0));
  });

  test("it runs for what is awake and not static, and with `sleeping` for sleepers, which a change wakes", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY, allowSleep: true });
    const kinds = [
      {},
      { type: "kinematic" },
      { type: "static" },
      { enabled: false },
      { awake: false },
      { awake: false },
    ];
    const bodies = kinds.map((kind, i) => world.createBody({ ...kind, shape: circle(0.4), position: at(i, 0) }));
    const kernels = [await world.createKernel(counting()), await world.createKernel(counting({ sleeping: true }))];
    await stepAll(1, world);
    expect(kernels.map(({ counters }) => counters.runs)).toEqual([2, 4]);
    await world.createKernel({
      sleeping: true,
      wgsl: "fn each() { if body.index == 0 { body.awake = false; } if body.index == 5 { body.force.x = body.mass; } }",
      js({ body }) {
        if (body.index === 0) body.awake = false;
        if (body.index === 5) body.force.x = body.mass;
      },
    });
    await stepAll(1, world);
    expect(bodies.map(({ awake }) => awake)).toEqual([false, true, false, false, false, true]);
    expectNear(bodies[5].linearVelocity.x, DT, 1e-6);
  });

  test.each(["beforeStep", "afterStep"])(
    "what a kernel destroys %s is listed in that step, and what slept on it falls",
    async (stage) => {
      const world = await makeWorld(backend, { allowSleep: true });
      addGround(world);
      const [lower, upper] = [0.5, 1.5].map((y) => world.createBody({ shape: box(1, 1), position: at(0, y) }));
      const [hp, heard] = [world.createAttribute("hp", { type: "i32", initial: 1 }), []];
      const kernel = await world.createKernel({
        stage,
        sleeping: true,
        attributes: [hp],
        counters: ["kills"],
        wgsl: "fn each() { if body.hp <= 0 { body.destroy = true; count_kills(1); } }",
        js({ body, count }) {
          body.destroy = body.hp <= 0;
          if (body.destroy) count.kills(1);
        },
      });
      world.on("leave", ({ step, ids }) => heard.push({ step, ids, kills: kernel.counters.kills }));
      await runFor(world, 1);
      expect(upper.awake).toBe(false);
      hp.set(0, [lower.index]);
      await runFor(world, 1);
      expect([heard, lower.destroyed]).toEqual([[{ step: 61, ids: [lower.id], kills: 1 }], true]);
      expectNear(upper.position.y, 0.5, 0.01);
    },
  );

  test.each(["position.x", "angle", "velocity.y", "angularVelocity", "force.x", "torque"])(
    "NaN in %s makes a runaway, and the body beside it goes on",
    async (member) => {
      const world = await makeWorld(backend);
      addGround(world);
      const [lower, upper] = [0.5, 1.5].map((y) => world.createBody({ shape: box(1, 1), position: at(0, y) }));
      const [key, axis] = member.split(".");
      await world.createKernel({
        buffers: { poison: Float32Array.of(NaN) },
        wgsl: `fn each() { if body.index == 2 { body.${member} = poison[0]; } }`,
        js({ body, buffers }) {
          if (body.index === 2) (axis ? body[key] : body)[axis ?? key] = buffers.poison[0];
        },
      });
      const runaways = [];
      world.on("runaway", ({ body }) => runaways.push(body));
      await stepAll(5, world);
      expect([runaways, upper.enabled, upper.position]).toEqual([[upper], false, at(0, 1.5)]);
      expectNear(lower.position, at(0, 0.5), 0.002);
    },
  );

  test("body.load is the normal force of the last step, a blow's too", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    for (const y of [0.5, 1.5]) world.createBody({ shape: box(1, 1), position: at(0, y) });
    const ball = world.createBody({
      shape: circle(0.5),
      position: at(5, 0.55),
      mass: 2,
      restitution: 1,
      gravityScale: 0,
    });
    await runFor(world, 0.5);
    const seen = world.createAttribute("seen", { type: "vec2f" });
    for (const [stage, axis] of [
      ["beforeStep", "x"],
      ["afterStep", "y"],
    ]) {
      const js = ({ body }) => (body.seen[axis] = body.load);
      await world.createKernel({ stage, attributes: [seen], wgsl: `fn each() { body.seen.${axis} = body.load; }`, js });
    }
    ball.linearVelocity = at(0, -6);
    world.step();
    [...(await seen.read([1, 2, 3]))].forEach((load, i) =>
      expectNear(load, [30, 30, 10, 10, 0, (2 * 12) / DT][i], 0.3),
    );
  });

  test("a buffer is copied, and a new one of any length counts from the next step", async () => {
    const world = await makeWorld(backend);
    world.createBodies({ positions: inRow(2), shape: circle(0.1) });
    const sum = world.createAttribute("sum");
    const flow = Float32Array.of(0, 1, 0, 2);
    const kernel = await world.createKernel({
      attributes: [sum],
      buffers: { flow: { buffer: flow, type: "vec2f" }, tiles: Uint8Array.of(100, 200) },
      wgsl: "fn each() { body.sum += flow[arrayLength(&flow) - 1].y + f32(tiles[body.index]); }",
      js: ({ body, buffers }) => (body.sum += buffers.flow.at(-1) + buffers.tiles[body.index]),
    });
    flow.fill(-1);
    world.step();
    kernel.setBuffer("flow", Float32Array.of(0, 10));
    world.step();
    expect([...(await sum.read())]).toEqual([212, 412]);
    expectScreeError(() => kernel.setBuffer("tiles", flow), "invalid-argument", /integers/);
    expectScreeError(() => kernel.setBuffer("wind", flow), "invalid-argument", /name/);
  });

  test("a kernel outlives clear and restore, with the attributes that it uses, until it is destroyed", async () => {
    const world = await makeWorld(backend);
    world.createBody();
    const snapshot = await world.save();
    const age = world.createAttribute("age", { type: "u32", initial: 5 });
    const kernel = await world.createKernel({ ...counting(), attributes: [age] });
    age.set(9);
    world.clear();
    world.restore(snapshot);
    world.step();
    expectScreeError(() => age.destroy(), "invalid-argument", /kernel uses "age"/);
    kernel.destroy();
    await stepAll(1, world);
    expect([kernel.counters.runs, kernel.destroyed, [...(await age.read())]]).toEqual([1, true, [5]]);
    expectScreeError(() => (kernel.enabled = true), "destroyed", /kernel/);
    age.destroy();
  });

  test("bad options and names are refused before anything is compiled", async () => {
    const [world, other] = [await makeWorld(backend), await makeWorld("cpu")];
    const hp = world.createAttribute("hp");
    const faults = [
      { stage: "preSolve" },
      { [backend === "cpu" ? "js" : "wgsl"]: undefined },
      { params: { "a: f32 } fn f() {": 1 } },
      { params: { target: at(0, 0) } },
      { params: { speed: NaN } },
      { counters: ["a", "a"] },
      { counters: ["a b"] },
      { buffers: { body: Float32Array.of(1) } },
      { buffers: { flow: [1, 2] } },
      { buffers: { flow: new Float32Array(0) } },
      { attributes: [hp, hp] },
      { attributes: [other.createAttribute("hp")] },
    ];
    for (const fault of faults)
      await expect(world.createKernel({ ...counting(), attributes: [hp], ...fault })).rejects.toMatchObject({
        code: "invalid-argument",
      });
    hp.destroy();
    const kernel = await world.createKernel({ ...counting(), params: { pull: 1 } });
    expectScreeError(() => (kernel.params = { pul: 2 }), "unknown-option", /"pull"/);
    expectScreeError(() => (kernel.params = { pull: at(0, 0) }), "invalid-argument", /pull/);
  });
});

test("random() is even, differs by step, body and kernel, and is the same on both back ends", async () => {
  const [onCpu, onGpu] = await Promise.all(
    BACKENDS.map(async (backend) => {
      const world = await makeWorld(backend);
      world.createBodies({ positions: inRow(1000), shape: circle(0.1) });
      const draws = world.createAttribute("draws", { type: "vec4f" });
      for (const [a, b] of ["xy", "zw"]) {
        const wgsl = `fn each() { body.draws.${a} = random(); body.draws.${b} = random(); }`;
        const js = ({ body, random }) => Object.assign(body.draws, { [a]: random(), [b]: random() });
        await world.createKernel({ attributes: [draws], wgsl, js });
      }
      world.step();
      const first = await draws.read();
      world.step();
      return [...first, ...(await draws.read())];
    }),
  );
  expect(onGpu).toEqual(onCpu);
  // Of 8,000 draws from 2²⁴ values, about 2 repeat. Each tenth holds 800, with a deviation of 27.
  expect(new Set(onCpu).size).toBeGreaterThan(7990);
  for (let tenth = 0; tenth < 10; tenth++)
    expectNear(onCpu.filter((value) => Math.floor(10 * value) === tenth).length, 800, 110);
});

test("a js form that throws or changes the world stops for that step, which is taken and then throws", async () => {
  const world = await makeWorld("cpu");
  const body = world.createBody({ shape: circle(1) });
  const kernel = await world.createKernel({ js: () => body.destroy() });
  expect(() => world.step()).toThrow(/middle of a step/);
  kernel.destroy();
  await world.createKernel({ js: ({ body }) => (body.veloctiy = 1) });
  expect(() => world.step()).toThrow(TypeError);
  expectNear(body.linearVelocity.y, -20 * DT, 1e-9);
});

test("WGSL that does not compile is refused with the program's own line, and the world goes on", async () => {
  const world = await makeWorld("gpu");
  const faultOf = (wgsl) => world.createKernel({ wgsl }).catch(({ code, message }) => `${code} ${message}`);
  expect(await faultOf("\nfn each() {\n  body.force.x = 1;\n  body.speed = 2;\n}")).toMatch(
    /^invalid-argument.* line 4, `body.speed = 2;`/,
  );
  expect(await faultOf("fn each() {\n  if body.awake {\n}\n")).toMatch(/line 3/);
  expect(await faultOf("fn main() {}")).toMatch(/defines fn each/);
  expect(await faultOf("fn each() { let pose = poses[0]; }")).toMatch(/line 1.*poses/);
  // None of the engine's names is taken.
  world.createBody();
  await world.createKernel({
    wgsl: "struct Pose { plan: f32 } fn rotate() {} fn run() {} fn main() {} fn each() { rotate(); }",
  });
  await stepAll(1, world);
});

test("a kernel with more buffers than the device allows is told how many it may have, and works with those", async () => {
  const world = await makeWorld("gpu");
  world.createBody();
  const attributes = Array.from({ length: 7 }, (_, i) => world.createAttribute(`a${i}`));
  const options = { counters: ["runs"], wgsl: "fn each() { body.a5 = 3; count_runs(1); }" };
  await expect(world.createKernel({ ...options, attributes })).rejects.toMatchObject({
    code: "limit-exceeded",
    message: expect.stringMatching(/has 7 attributes and buffers.* may have 6/),
  });
  await world.createKernel({ ...options, attributes: attributes.slice(0, 6) });
  world.step();
  expect([...(await attributes[5].read())]).toEqual([3]);
});

test("a kernel reads a program's GPUBuffer, and follows one of the world's own through growth", async () => {
  const world = await makeWorld("gpu", { gravity: NO_GRAVITY });
  const { device, transforms } = world.gpu;
  const offsets = device.createBuffer({ size: 8, usage: transforms.usage });
  device.queue.writeBuffer(offsets, 0, Float32Array.of(0, 3));
  const leader = world.createBody({ position: at(1, 1) });
  await world.createKernel({
    buffers: { offsets: { buffer: offsets, type: "vec2f" }, placed: { buffer: transforms, type: "vec4f" } },
    wgsl: "fn each() { body.position = placed[0].xy + f32(body.index) * offsets[0]; }",
  });
  world.step();
  const batch = world.createBodies({ positions: inRow(100), shape: circle(0.1) });
  await stepAll(1, world);
  expect([leader.position, batch.at(99).position]).toEqual([at(1, 1), at(1, 301)]);
  offsets.destroy();
});
