import { box, circle } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addHeavyChain, addHub, addNet, widestGap } from "../../scenes/linkages.ts";
import { BACKENDS, expectNear, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });
const expectWithin2Percent = (actual, expected) => expectNear(actual, expected, 0.02 * Math.abs(expected));
const disc = (world, x, y, options = {}) =>
  world.createBody({ shape: circle(0.25), position: at(x, y), mass: 2, filter: { mask: 0 }, ...options });

async function setUp(backend, options) {
  const world = await makeWorld(backend, options);
  return { world, bodyA: world.createBody({ type: "static" }) };
}

/** For each signal: its period, and the rate at which its swings die away. Each starts at a peak. */
async function watch(world, seconds, signals) {
  const traces = signals.map((signal) => [signal()]);
  for (let step = 0; step < 60 * seconds; step++) {
    await stepAll(1, world);
    signals.forEach((signal, i) => traces[i].push(signal()));
  }
  return traces.map((trace) => {
    const zeros = trace.flatMap((value, i) =>
      value > 0 && trace[i + 1] <= 0 ? [i + value / (value - trace[i + 1])] : [],
    );
    const period = (zeros.at(-1) - zeros[0]) / (zeros.length - 1) / 60;
    // The area of a half swing is less sensitive to sampling than its peak is.
    const area = (start) =>
      -trace.slice(Math.ceil(start), start + 45 * period).reduce((sum, value) => sum + Math.min(value, 0), 0);
    return { period, decay: Math.log(area(zeros[0]) / area(zeros[1])) / period };
  });
}

describe.each(BACKENDS)("closed forms on the %s", (backend) => {
  test("pendulums on a hinge, a rod and a rope have their periods", async () => {
    const { world, bodyA } = await setUp(backend);
    const bobs = ["revolute", "distance", "rope"].map((type) => {
      const bodyB = disc(world, Math.sin(0.1), -Math.cos(0.1));
      world.createJoint({ type, bodyA, bodyB, ...(type === "revolute" && { anchor: at(0, 0) }) });
      return () => bodyB.position.x;
    });
    const [hinge, rod, rope] = await watch(world, 3, bobs);
    // The hinge turns its disc too, whose inertia is m r² / 2.
    expectWithin2Percent(hinge.period, 2 * Math.PI * Math.sqrt((1 + 0.25 ** 2 / 2) / 10));
    expectWithin2Percent(rod.period, 2 * Math.PI * Math.sqrt(1 / 10));
    expectWithin2Percent(rope.period, 2 * Math.PI * Math.sqrt(1 / 10));
  });

  test("each kind of spring has its frequency and its decay", async () => {
    const { world, bodyA } = await setUp(backend, { gravity: NO_GRAVITY });
    const spring = { hertz: 1.5, dampingRatio: 0.1 };
    const sliding = [
      { type: "distance", spring },
      { type: "prismatic", spring },
      { type: "wheel", spring, axis: at(1, 0) },
      { type: "weld", linearSpring: spring },
    ].map((options) => {
      const bodyB = disc(world, 2, 0);
      world.createJoint({ bodyA, bodyB, ...options });
      bodyB.position = at(2.2, 0);
      return () => bodyB.position.x - 2;
    });
    const turning = [
      { type: "revolute", spring },
      { type: "weld", angularSpring: spring },
    ].map((options) => {
      const bodyB = disc(world, 2, 0);
      world.createJoint({ bodyA, bodyB, anchor: at(0, 0), ...options });
      bodyB.rotate(0.2, at(0, 0));
      return () => bodyB.angle;
    });
    const held = disc(world, 0, 0);
    world.createJoint({ type: "mouse", body: held, target: at(0, 0), spring }).target = at(-0.2, 0);
    for (const { period, decay } of await watch(world, 1.6, [...sliding, ...turning, () => held.position.x + 0.2])) {
      expectWithin2Percent(period, 1 / (1.5 * Math.sqrt(1 - 0.1 ** 2)));
      expectWithin2Percent(decay, 0.1 * 2 * Math.PI * 1.5);
    }
  });

  test("an Atwood machine with ratio 2 has its acceleration and its tension", async () => {
    const { world } = await setUp(backend);
    const [bodyA, bodyB] = [disc(world, 0, 0, { mass: 3 }), disc(world, 4, 0)];
    const pulley = world.createJoint({
      type: "pulley",
      bodyA,
      bodyB,
      groundAnchorA: at(0, 10),
      groundAnchorB: at(4, 10),
      ratio: 2,
    });
    await runFor(world, 1);
    // 3 a = 30 - T and 2 (a / 2) = 2 T - 20.
    expectWithin2Percent(bodyA.linearVelocity.y, -40 / 7);
    expectWithin2Percent(bodyB.linearVelocity.y, 20 / 7);
    expectWithin2Percent(pulley.reactionForce.y, 180 / 7);
    expectNear(pulley.lengthA + 2 * pulley.lengthB, 30, 0.002);
  });

  test("gears and a rack keep their ratios over many turns, and pass on the torque", async () => {
    const { world, bodyA } = await setUp(backend);
    const [first, second] = [0, 1].map((x) => world.createJoint({ type: "revolute", bodyA, bodyB: disc(world, x, 0) }));
    const rack = world.createJoint({ type: "prismatic", bodyA, bodyB: disc(world, 3, 0), axis: at(0, 1) });
    world.createJoint({ type: "gear", jointA: first, jointB: second, ratio: 2 });
    const pinion = world.createJoint({ type: "gear", jointA: second, jointB: rack, ratio: 4 });
    first.motor = { speed: 20, maxTorque: 1000 };
    await runFor(world, 2);
    expectWithin2Percent(first.angle, 40);
    expectNear(second.angle, -first.angle / 2, 0.02);
    expectNear(rack.translation, first.angle / 8, 0.01);
    expectWithin2Percent(rack.speed, 2.5);
    expectWithin2Percent(first.motorTorque, 20 / 8);
    expectWithin2Percent(pinion.reactionForce.y, 20);
  });

  test("a gear on a free carrier conserves angular momentum", async () => {
    const { world } = await setUp(backend, { gravity: NO_GRAVITY });
    const [bodyA, small, large] = [1, 2, 4].map((inertia) => disc(world, 0, 0, { inertia }));
    const [jointA, jointB] = [small, large].map((bodyB) => world.createJoint({ type: "revolute", bodyA, bodyB }));
    world.createJoint({ type: "gear", jointA, jointB, ratio: 3 });
    jointA.motor = { speed: 6, maxTorque: 100 };
    await runFor(world, 0.5);
    expectNear(at(jointA.speed, jointB.speed), at(6, -2), 0.02);
    // ω + 2 (ω + 6) + 4 (ω - 2) = 0.
    expectWithin2Percent(bodyA.angularVelocity, -4 / 7);
  });

  test("motors reach their speed, and stall at their strength", async () => {
    const { world, bodyA } = await setUp(backend);
    const arm = (maxTorque) =>
      world.createJoint({
        type: "revolute",
        bodyA,
        bodyB: disc(world, 0, -1, { linearDamping: 8 }),
        anchor: at(0, 0),
        motor: { speed: 1, maxTorque },
      });
    const [weak, strong] = [arm(10), arm(100)];
    const lift = (maxForce) =>
      world.createJoint({
        type: "prismatic",
        bodyA,
        bodyB: disc(world, 0, 0),
        axis: at(0, 1),
        motor: { speed: 1, maxForce },
      });
    const [slipping, rising] = [lift(18), lift(50)];
    const wheel = world.createJoint({
      type: "wheel",
      bodyA,
      bodyB: disc(world, 0, 0, { inertia: 6 }),
      axis: at(1, 0),
      motor: { speed: 50, maxTorque: 3 },
    });
    await runFor(world, 4);
    // It stops where m g sin θ = 10.
    expectWithin2Percent(weak.angle, Math.PI / 6);
    expectWithin2Percent(weak.motorTorque, 10);
    expectWithin2Percent(strong.angle, 4);
    expectWithin2Percent(slipping.speed, -4);
    expectWithin2Percent(rising.motorForce, 20);
    expectWithin2Percent(wheel.speed, 2);
  });

  test("each joint bears a hanging weight, and a cantilever its moment", async () => {
    const { world, bodyA } = await setUp(backend);
    const strong = { maxForce: 100, maxTorque: 100 };
    const hung = [
      { type: "distance" },
      { type: "rope" },
      { type: "revolute" },
      { type: "wheel", axis: at(1, 0) },
      { type: "motor", ...strong },
    ];
    const held = [
      { type: "weld" },
      { type: "prismatic" },
      { type: "friction", ...strong },
      { type: "revolute", limit: { lower: 0, upper: 1 } },
    ];
    const joints = [
      ...hung.map((options) => world.createJoint({ bodyA, bodyB: disc(world, 0, -1), ...options })),
      ...held.map((options) => world.createJoint({ bodyA, bodyB: disc(world, 1.5, 0), anchor: at(0, 0), ...options })),
      world.createJoint({ type: "mouse", body: disc(world, 0, 0), target: at(0, 0) }),
    ];
    await runFor(world, 1);
    joints.forEach(({ reactionForce, reactionTorque }, i) => {
      expectNear(reactionForce, at(0, 20), 0.4);
      expectNear(reactionTorque, i >= hung.length && i < hung.length + held.length ? 30 : 0, 0.6);
    });
  });

  test("a friction joint brakes at its strength, and a motor joint reaches its offsets", async () => {
    const { world, bodyA } = await setUp(backend, { gravity: NO_GRAVITY });
    const puck = disc(world, 0, 0, { linearVelocity: at(3, 4), angularVelocity: 5, inertia: 1 });
    world.createJoint({ type: "friction", bodyA, bodyB: puck, maxForce: 5, maxTorque: 2 });
    const follower = disc(world, 1, 1);
    Object.assign(world.createJoint({ type: "motor", bodyA, bodyB: follower }), {
      linearOffset: at(2, -1),
      angularOffset: 2,
    });
    await runFor(world, 1);
    expectNear(puck.linearVelocity, at(1.5, 2), 0.03);
    expectWithin2Percent(puck.angularVelocity, 3);
    expectNear(follower.position, at(2, -1), 1e-3);
    expectNear(follower.angle, 2, 1e-3);
  });

  test("limits hold, also beyond half a turn", async () => {
    const { world, bodyA } = await setUp(backend, { gravity: NO_GRAVITY });
    const limit = { lower: -4, upper: 9 };
    const hinges = [-1, 1].map((sign) =>
      world.createJoint({ type: "revolute", bodyA, bodyB: disc(world, 0, 0, { angularVelocity: 30 * sign }), limit }),
    );
    const fired = (options) =>
      world.createJoint({
        bodyA,
        bodyB: disc(world, 1, 0, { linearVelocity: at(30, 0) }),
        limit: { lower: 0.5, upper: 3 },
        ...options,
      });
    const [slide, wheel, cord] = [
      fired({ type: "prismatic" }),
      fired({ type: "wheel", axis: at(1, 0) }),
      fired({ type: "distance" }),
    ];
    await runFor(world, 0.5);
    expectNear(at(hinges[0].angle, hinges[1].angle), at(-4, 9), 0.005);
    expectNear(at(slide.translation, wheel.translation), at(3, 3), 0.005);
    expectNear(cord.anchorB.x, 3, 0.005);
  });

  test("a stop holds against a strong motor, far from the anchor or on a light body", async () => {
    const { world, bodyA } = await setUp(backend);
    const slab = (options) =>
      world.createBody({ shape: box(4, 1), position: at(-10, 10), filter: { mask: 0 }, ...options });
    const limit = { lower: 0, upper: 5 };
    const slides = [20, 0.1].map((mass) =>
      world.createJoint({
        type: "prismatic",
        bodyA,
        bodyB: slab({ mass }),
        anchor: at(0, 0),
        axis: at(Math.SQRT1_2, Math.SQRT1_2),
        limit,
        motor: { speed: 10, maxForce: 10_000 },
      }),
    );
    const hinge = world.createJoint({
      type: "revolute",
      bodyA,
      bodyB: slab({ mass: 0.1 }),
      anchor: at(-10, 10),
      limit,
      motor: { speed: 10, maxTorque: 10_000 },
    });
    await runFor(world, 3);
    for (const travel of [...slides.map(({ translation }) => translation), hinge.angle]) expectNear(travel, 5, 0.02);
  });

  test.for([6, 24])("with %i substeps, a net of 30 × 30 hangs with gaps under 2 cm", async (substeps) => {
    const world = await makeWorld(backend, { substeps });
    addNet(world, 30);
    for (let i = 0; i < 6; i++) {
      await stepAll(10, world);
      expect(widestGap(world.joints)).toBeLessThan(0.02);
    }
  });

  test("a hinge spring aims at 45°, 90°, 135° and 200°", async () => {
    const { world, bodyA } = await setUp(backend);
    const targets = [45, 90, 135, 200].map((degrees) => (degrees * Math.PI) / 180);
    const hinges = targets.map((target, i) => {
      const bodyB = world.createBody({ shape: box(2, 0.2), position: at(5 * i, 0) });
      return world.createJoint({ type: "revolute", bodyA, bodyB, spring: { hertz: 2, dampingRatio: 0.7, target } });
    });
    await runFor(world, 2);
    hinges.forEach(({ angle }, i) => expectNear(angle, targets[i], (0.5 * Math.PI) / 180));
  });

  test("twenty links of 0.1 kg hold 10 kg at 10 m, and a swing never gains energy", async () => {
    const [still, swinging] = [await makeWorld(backend), await makeWorld(backend)];
    const { ball } = addHeavyChain(still, 20, 0.5, 100, true);
    await runFor(still, 2);
    expectWithin2Percent(-ball.position.y, 10);
    addHeavyChain(swinging, 20, 0.5, 100);
    const energies = [];
    for (let i = 0; i < 30; i++) {
      await stepAll(10, swinging);
      const parts = [...swinging.bodies].map(
        (body) =>
          body.mass * (10 * body.position.y + body.speed ** 2 / 2) + (body.inertia * body.angularVelocity ** 2) / 2,
      );
      energies.push(parts.reduce((sum, part) => sum + part));
    }
    expect(Math.max(...energies)).toBeLessThanOrEqual(0);
    expect(energies.at(-1)).toBeLessThan(energies[0]);
  });

  test("a double pendulum of tiny bobs gains no energy, and a heavily loaded net comes to rest", async () => {
    const { world, bodyA } = await setUp(backend);
    const bobs = [1, 2].map((x) => disc(world, x, 0, { shape: circle(0.03) }));
    bobs.forEach((bodyB, i) =>
      world.createJoint({ type: "revolute", bodyA: bobs[i - 1] ?? bodyA, bodyB, anchor: at(i, 0) }),
    );
    await runFor(world, 10);
    expect(bobs.reduce((sum, { position, speed }) => sum + 10 * position.y + speed ** 2 / 2, 0)).toBeLessThan(0);

    const loaded = await makeWorld(backend, { gravity: at(0, -400) });
    addNet(loaded, 10);
    await runFor(loaded, 5);
    // A link that flails turns at tens of radians a second.
    expect(Math.max(...[...loaded.bodies].map((body) => Math.abs(body.angularVelocity)))).toBeLessThan(1);
  });

  test("undamped springs on tumbling bodies gain no energy", async () => {
    const { world, bodyA } = await setUp(backend, { gravity: NO_GRAVITY });
    const spring = { hertz: 2 };
    const anchors = { localAnchorA: at(0, 0), localAnchorB: at(-0.7, 0) };
    const kinds = [
      { type: "distance", length: 0.5, spring },
      { type: "weld", linearSpring: spring, angularSpring: { hertz: 0.01 } },
    ];
    const bodies = kinds.map((options) => {
      const bodyB = disc(world, options.length ? 1.2 : 0.7, 0, {
        inertia: 0.3,
        linearVelocity: at(4, 3),
        angularVelocity: -5,
      });
      return world.createJoint({ bodyA, bodyB, ...anchors, ...options }).bodyB;
    });
    const energyOf = ({ speed, angularVelocity }) => speed ** 2 + 0.15 * angularVelocity ** 2;
    const start = energyOf(bodies[0]);
    for (let i = 0; i < 40; i++) {
      await stepAll(15, world);
      expect(Math.max(...bodies.map(energyOf))).toBeLessThan(1.05 * start);
    }
  });

  test("a hub carries 100 joints", async () => {
    const world = await makeWorld(backend);
    const { axle, rods } = addHub(world, 100);
    await runFor(world, 0.5);
    expectWithin2Percent(axle.reactionForce.y, 2000);
    for (const rod of rods) expectWithin2Percent(rod.reactionForce.y, 10);
    expectNear(widestGap(rods), 2, 0.002);
  });
});
