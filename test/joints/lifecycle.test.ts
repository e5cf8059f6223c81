import { box, circle, createCpuWorld } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { widestGap } from "../../scenes/linkages.ts";
import { addCrate, addGround, namesOf, record } from "../support/events.ts";
import { BACKENDS, expectNear, expectScreeError, makeWorld, NO_GRAVITY, runFor } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });

/** A weight of 1 kg that hangs 2 m under a static hook. */
function hang(world, options = {}, x = 0) {
  const bodyA = world.createBody({ type: "static", position: at(x, 0) });
  const bodyB = world.createBody({ shape: box(1, 1), position: at(x, -2) });
  return world.createJoint({ type: "distance", bodyA, bodyB, ...options });
}

function gearTrain(world) {
  const bodyA = world.createBody({ type: "static" });
  const [jointA, jointB] = [0, 3].map((x) =>
    world.createJoint({ type: "revolute", bodyA, bodyB: world.createBody({ shape: circle(1), position: at(x, 0) }) }),
  );
  return world.createJoint({ type: "gear", jointA, jointB });
}

describe.each(BACKENDS)("joints on the %s", (backend) => {
  test("joined bodies collide only if asked, also while they are swept", async () => {
    const world = await makeWorld(backend);
    const bodyA = addGround(world);
    const rope = { type: "rope", bodyA, maxLength: 90 };
    const [resting, falling] = [true, false].map((collideConnected, i) =>
      world.createJoint({ ...rope, bodyB: addCrate(world, { position: at(3 * i, 0.5) }), collideConnected }),
    );
    const shot = world.createJoint({
      ...rope,
      bodyB: addCrate(world, { position: at(9, 3), linearVelocity: at(0, -100) }),
    });
    await runFor(world, 0.5);
    expectNear(at(resting.bodyB.position.y, falling.bodyB.position.y), at(0.5, 0.5 - 1.25), 0.01);
    expectNear(shot.bodyB.position.y, 3 - 51.25, 0.01);
    resting.collideConnected = false;
    await runFor(world, 0.1);
    expectNear(resting.bodyB.linearVelocity.y, -1, 0.01);
    resting.destroy();
    await runFor(world, 0.3);
    expectNear(resting.bodyB.position.y, 0.5, 0.01);
  });

  test("joined bodies that meet later pass through each other, until their joint is destroyed or breaks", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const joints = [0, 5, 10].map((y) => {
      const bodyA = world.createBody({ type: "static", shape: box(1, 1), position: at(0, y) });
      const bodyB = addCrate(world, { position: at(-3, y), linearVelocity: at(2, 0) });
      return world.createJoint({ type: "rope", bodyA, bodyB, maxLength: 9 });
    });
    const crates = joints.map(({ bodyB }) => bodyB);
    await runFor(world, 0.5);
    joints[1].destroy();
    await runFor(world, 1);
    [0, -1, 0].forEach((x, i) => expectNear(crates[i].position.x, x, 0.01));
    // It breaks as it pulls the crate, which is then pushed out of the post.
    crates[2].linearVelocity = at(0, 0);
    crates[2].position = at(0.9, 10);
    await runFor(world, 0.1);
    joints[2].breakForce = 1e-3;
    joints[2].maxLength = 0.9;
    crates[2].linearVelocity = at(0.01, 0);
    await runFor(world, 1);
    expectNear(crates[0].position.x, 2.2, 0.01);
    expect(crates[2].position.x).toBeGreaterThan(0.99);
  });

  test("a joint breaks in the step that overloads it, and its weight falls from then on", async () => {
    const world = await makeWorld(backend);
    const [weak, strong] = [hang(world, { breakForce: 15 }), hang(world, { breakForce: 25 }, 5)];
    const beam = world.createJoint({
      type: "weld",
      bodyA: weak.bodyA,
      bodyB: addCrate(world, { position: at(-3, 0) }),
      anchor: at(0, 0),
      breakTorque: 20,
    });
    const log = record(world, "jointBreak", "destroy");
    for (let step = 1; step <= 40; step++) {
      if (step === 10) for (const { bodyB } of [weak, strong]) bodyB.gravityScale = 2;
      world.step();
    }
    await stepAll(0, world);
    expect(log.map(({ name, joint, step }) => [name, joint, step])).toEqual([
      ["jointBreak", beam, 1],
      ["jointBreak", weak, 10],
    ]);
    expect([weak.destroyed, [...world.joints], world.stats.joints, weak.bodyB.joints]).toEqual([true, [strong], 1, []]);
    expectNear(weak.reactionForce.y, 20, 1.5);
    expectNear(weak.bodyB.linearVelocity.y, -10, 0.05);
  });

  test("a gear goes with either of its joints, whether that is destroyed, breaks or loses its body", async () => {
    const world = await makeWorld(backend);
    const gears = [gearTrain(world), gearTrain(world), gearTrain(world)];
    const log = record(world, "destroy", "jointBreak");
    gears[0].jointA.destroy();
    gears[1].jointB.bodyB.destroy();
    gears[2].jointA.breakForce = 1;
    await stepAll(2, world);
    const [, second, third] = gears;
    expect(log.filter(({ joint }) => joint).map(({ name, joint }) => `${name} ${joint.id}`)).toEqual([
      `destroy ${gears[0].id}`,
      `destroy ${second.id}`,
      `destroy ${second.jointB.id}`,
      `jointBreak ${third.jointA.id}`,
      `destroy ${third.id}`,
    ]);
    expect(world.stats.joints).toBe(3);
    expectScreeError(() => (second.ratio = 2), "destroyed", /joint.ratio/);
    expect([second.ratio, second.jointB.anchorB.x, world.getJoint(second.id)]).toEqual([1, 3, undefined]);
  });

  test("joined bodies sleep and wake as one, and a setter or a moved hook wakes them", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const upper = hang(world);
    const lowest = world.createBody({ shape: box(1, 1), position: at(0, -5) });
    const lower = world.createJoint({ type: "rope", bodyA: upper.bodyB, bodyB: lowest });
    const stirs = [
      () => lowest.applyTorque(0),
      () => (upper.length = 2),
      () => (upper.bodyA.position = at(0, 0)),
      () => (lower.maxLength = 3),
    ];
    for (const stir of stirs) {
      await stepAll(40, world);
      expect(world.stats.awakeBodies).toBe(0);
      expectNear(upper.reactionForce.y, 20, 0.1);
      stir();
      await stepAll(1, world);
      expect(world.stats.awakeBodies).toBe(2);
    }
    lowest.allowSleep = false;
    upper.bodyB.awake = false;
    await stepAll(40, world);
    expect(world.stats.awakeBodies).toBe(2);
  });

  test("a slow motor keeps its body awake, and a stalled one lets it sleep", async () => {
    const world = await makeWorld(backend, { allowSleep: true });
    const { jointA, jointB } = gearTrain(world);
    jointA.motor = { speed: 0.01, maxTorque: 5 };
    await runFor(world, 1);
    expectNear(jointB.angle, -0.01, 2e-4);
    jointB.limit = { lower: jointB.angle, upper: 0 };
    await runFor(world, 1.5);
    expect(world.stats.awakeBodies).toBe(0);
  });

  test("a joint rests while a body is disabled, and follows changes of type and origin", async () => {
    const world = await makeWorld(backend);
    const joint = hang(world);
    const mouse = world.createJoint({
      type: "mouse",
      body: addCrate(world, { position: at(9, 0), gravityScale: 0 }),
      target: at(9, 0),
    });
    joint.bodyA.enabled = false;
    await runFor(world, 0.2);
    expectNear(joint.bodyB.linearVelocity.y, -2, 1e-3);
    expect(joint.reactionForce).toEqual(at(0, 0));
    joint.bodyA.enabled = true;
    world.shiftOrigin(at(100, 0));
    await runFor(world, 0.3);
    expectNear(joint.bodyB.position, at(-100, -2), 0.002);
    expectNear(mouse.body.position, mouse.target, 1e-3);
    expect(mouse.target).toEqual(at(-91, 0));
    joint.bodyA.type = "dynamic";
    await runFor(world, 0.2);
    expectNear(joint.bodyA.linearVelocity.y, -2, 0.01);
    expectNear(widestGap([joint]), 2, 0.002);
  });

  test("settings change live, and a drive that is taken away leaves no force", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    const { jointA: hinge } = gearTrain(world);
    hinge.spring = { hertz: 4, dampingRatio: 1 };
    hinge.target = 1;
    await runFor(world, 1.2);
    expectNear(hinge.angle, 1, 0.005);
    Object.assign(hinge, { spring: undefined, motor: { speed: 2, maxTorque: 100 }, limit: { lower: 0, upper: 1.5 } });
    await runFor(world, 0.5);
    expectNear(at(hinge.angle, hinge.motorTorque), at(1.5, 100), 0.005);
    Object.assign(hinge, { motor: undefined, limit: undefined });
    await stepAll(5, world);
    expectNear(at(hinge.speed, hinge.reactionTorque), at(0, 0), 0.005);
  });

  test("a rod of no length is a pin, and a joint that a teleport tears closes again", async () => {
    const world = await makeWorld(backend);
    const pin = hang(world, { length: 0 });
    const hinge = hang(world, { type: "revolute", anchor: at(20, 0) }, 20);
    Object.assign(hinge.bodyB, { position: at(60, 30), linearDamping: 5 });
    await runFor(world, 1);
    expect(widestGap([pin, hinge])).toBeLessThan(0.005);
  });

  test("what is destroyed with a body is reported, joints first", async () => {
    const world = await makeWorld(backend);
    const joint = hang(world);
    const log = record(joint.bodyB, "destroy");
    joint.bodyB.destroy();
    expect([namesOf(log), log[0].joint, log[1].fixture.id]).toEqual([["destroy", "destroy"], joint, 1]);
  });
});

test("anchors and axes may be given in either frame, and follow a body's scale", () => {
  const world = createCpuWorld();
  const [bodyA, bodyB] = [1, 2].map((x) =>
    world.createBody({ shape: box(1, 1), position: at(x, 0), angle: (x * Math.PI) / 2 }),
  );
  const joint = world.createJoint({ type: "prismatic", bodyA, bodyB, anchor: at(1, 1), axis: at(1, 0) });
  expectNear(joint.localAnchorA, at(1, 0), 1e-12);
  expectNear(joint.localAxis, at(0, -1), 1e-12);
  expectNear(joint.referenceAngle, Math.PI / 2, 1e-12);
  const local = world.createJoint({ type: "revolute", bodyA, bodyB, localAnchorA: at(1, 0), referenceAngle: 1 });
  expectNear(local.anchorB, at(1, 1), 1e-12);
  expectNear(local.angle, Math.PI / 2 - 1, 1e-12);
  bodyA.scale(3, 1);
  expectNear(joint.anchorA, at(1, 3), 1e-12);
  expect([bodyA.joints, world.getJoint(local.id)]).toEqual([[joint, local], local]);
});

test("bad joints are refused, and leave the world as it was", () => {
  const world = createCpuWorld();
  const { bodyA, bodyB } = hang(world);
  const gone = world.createBody();
  gone.destroy();
  const refusals = [
    [{ type: "hinge" }, "invalid-argument", /"revolute"/],
    [{ type: "weld", bodyA, bodyB: bodyA }, "invalid-argument", /same body/],
    [{ type: "weld", bodyA, bodyB: gone }, "destroyed", /bodyB/],
    [{ type: "weld", bodyA, bodyB: createCpuWorld().createBody() }, "invalid-argument", /of this world/],
    [{ type: "rope", bodyA, bodyB, length: 1 }, "unknown-option", /"maxLength"/],
    [{ type: "revolute", bodyA, bodyB, limit: { lower: 1, upper: 0 } }, "invalid-argument", /limit.lower is 1/],
    [{ type: "revolute", bodyA, bodyB, motor: { speed: 1 } }, "invalid-argument", /motor.maxTorque is undefined/],
    [{ type: "prismatic", bodyA, bodyB, axis: at(0, 0) }, "invalid-argument", /direction/],
    [{ type: "pulley", bodyA, bodyB }, "invalid-argument", /groundAnchorA/],
    [{ type: "gear", jointA: bodyA.joints[0], jointB: bodyA.joints[0] }, "invalid-argument", /revolute or prismatic/],
  ];
  for (const [options, code, message] of refusals) expectScreeError(() => world.createJoint(options), code, message);
  expectScreeError(() => (bodyA.joints[0].length = NaN), "invalid-argument", /joint.length is NaN/);
  expect(() => (bodyA.joints[0].ratio = 2)).toThrow(TypeError);
  expect([world.stats.joints, hang(world).id]).toEqual([1, 2]);
});
