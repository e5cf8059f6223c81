import * as b2 from "@box2d/core";
import { box } from "scree2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, makeWorld, runFor } from "../support/worlds.ts";

const at = (x, y) => ({ x, y });
const ORIGIN = at(0, 0);
const NEAR = at(0.7, 0.2);
const FAR = at(2.2, 0.1);
const SLANT = at(0.6, 0.8);
/** Box2D is stepped this finely, so that what differs is the joints and not the integrators. */
const PEER_STEPS = 600;
/** In metres and radians, after a second of swinging. */
const TOLERANCE = 0.03;

function peerJoint(world, Def, initial, fields = {}, tune = () => {}) {
  const def = new Def();
  def.Initialize?.(...initial);
  tune(Object.assign(def, fields));
  return world.CreateJoint(def);
}

/** Each scene has static ground and boxes at (1, 0) and (2.5, 0). First Scree's joints, then Box2D's. */
const SCENES = {
  distance: [
    (w, [ground, a, b]) => {
      w.createJoint({ type: "distance", bodyA: ground, bodyB: a, anchorB: NEAR });
      w.createJoint({ type: "distance", bodyA: a, bodyB: b, spring: { hertz: 1.5, dampingRatio: 0.3 } });
    },
    (w, [ground, a, b]) => {
      peerJoint(w, b2.b2DistanceJointDef, [ground, a, ORIGIN, NEAR]);
      peerJoint(
        w,
        b2.b2DistanceJointDef,
        [a, b, a.GetPosition(), b.GetPosition()],
        { minLength: 0, maxLength: 99 },
        (def) => b2.b2LinearStiffness(def, 1.5, 0.3, a, b),
      );
    },
  ],
  revolute: [
    (w, [ground, a, b]) => {
      w.createJoint({ type: "revolute", bodyA: ground, bodyB: a, anchor: ORIGIN, motor: { speed: 1, maxTorque: 3 } });
      w.createJoint({ type: "revolute", bodyA: a, bodyB: b, anchor: at(1.7, 0), limit: { lower: -0.3, upper: 0.3 } });
    },
    (w, [ground, a, b]) => {
      peerJoint(w, b2.b2RevoluteJointDef, [ground, a, ORIGIN], { enableMotor: true, motorSpeed: 1, maxMotorTorque: 3 });
      peerJoint(w, b2.b2RevoluteJointDef, [a, b, at(1.7, 0)], { enableLimit: true, lowerAngle: -0.3, upperAngle: 0.3 });
    },
  ],
  prismatic: [
    (w, [ground, a, b]) => {
      w.createJoint({ type: "revolute", bodyA: ground, bodyB: a, anchor: ORIGIN });
      w.createJoint({
        type: "prismatic",
        bodyA: a,
        bodyB: b,
        anchor: FAR,
        axis: SLANT,
        limit: { lower: -0.2, upper: 0.6 },
        motor: { speed: 1, maxForce: 2 },
      });
    },
    (w, [ground, a, b]) => {
      peerJoint(w, b2.b2RevoluteJointDef, [ground, a, ORIGIN]);
      peerJoint(w, b2.b2PrismaticJointDef, [a, b, FAR, SLANT], {
        enableLimit: true,
        lowerTranslation: -0.2,
        upperTranslation: 0.6,
        enableMotor: true,
        motorSpeed: 1,
        maxMotorForce: 2,
      });
    },
  ],
  wheel: [
    (w, [ground, a]) =>
      w.createJoint({
        type: "wheel",
        bodyA: ground,
        bodyB: a,
        axis: SLANT,
        spring: { hertz: 1, dampingRatio: 0.2 },
        motor: { speed: 3, maxTorque: 0.1 },
      }),
    (w, [ground, a]) =>
      peerJoint(
        w,
        b2.b2WheelJointDef,
        [ground, a, a.GetPosition(), SLANT],
        { enableMotor: true, motorSpeed: 3, maxMotorTorque: 0.1 },
        (def) => b2.b2LinearStiffness(def, 1, 0.2, ground, a),
      ),
  ],
  weld: [
    (w, [ground, a, b]) => {
      w.createJoint({ type: "revolute", bodyA: ground, bodyB: a, anchor: ORIGIN });
      w.createJoint({ type: "weld", bodyA: a, bodyB: b, anchor: FAR });
    },
    (w, [ground, a, b]) => {
      peerJoint(w, b2.b2RevoluteJointDef, [ground, a, ORIGIN]);
      peerJoint(w, b2.b2WeldJointDef, [a, b, FAR]);
    },
  ],
  rope: [
    (w, [ground, a]) => w.createJoint({ type: "rope", bodyA: ground, bodyB: a, maxLength: 1.5 }),
    (w, [ground, a]) =>
      peerJoint(w, b2.b2DistanceJointDef, [ground, a, ORIGIN, a.GetPosition()], { minLength: 0, maxLength: 1.5 }),
  ],
  pulley: [
    (w, [, a, b]) =>
      w.createJoint({
        type: "pulley",
        bodyA: a,
        bodyB: b,
        anchorA: NEAR,
        groundAnchorA: at(0, 5),
        groundAnchorB: at(3, 5),
        ratio: 1.5,
      }),
    (w, [, a, b]) => peerJoint(w, b2.b2PulleyJointDef, [a, b, at(0, 5), at(3, 5), NEAR, b.GetPosition(), 1.5]),
  ],
  gear: [
    (w, [ground, a, b]) => {
      const jointA = w.createJoint({ type: "revolute", bodyA: ground, bodyB: a, anchor: NEAR });
      const jointB = w.createJoint({ type: "prismatic", bodyA: ground, bodyB: b, axis: SLANT });
      w.createJoint({ type: "gear", jointA, jointB, ratio: 0.8 });
    },
    (w, [ground, a, b]) => {
      const joint1 = peerJoint(w, b2.b2RevoluteJointDef, [ground, a, NEAR]);
      const joint2 = peerJoint(w, b2.b2PrismaticJointDef, [ground, b, b.GetPosition(), SLANT]);
      peerJoint(w, b2.b2GearJointDef, [], { bodyA: a, bodyB: b, joint1, joint2, ratio: 0.8 });
    },
  ],
  friction: [
    (w, [ground, a]) =>
      w.createJoint({ type: "friction", bodyA: ground, bodyB: a, anchor: NEAR, maxForce: 4, maxTorque: 0.5 }),
    (w, [ground, a]) => peerJoint(w, b2.b2FrictionJointDef, [ground, a, NEAR], { maxForce: 4, maxTorque: 0.5 }),
  ],
  motor: [
    (w, [ground, a]) =>
      w.createJoint({
        type: "motor",
        bodyA: ground,
        bodyB: a,
        linearOffset: at(3, 1),
        angularOffset: 1,
        maxForce: 7,
        maxTorque: 0.05,
      }),
    // It closes a share of the error in each of its steps, which are ten to one of Scree's.
    (w, [ground, a]) =>
      peerJoint(
        w,
        b2.b2MotorJointDef,
        [ground, a],
        { angularOffset: 1, maxForce: 7, maxTorque: 0.05, correctionFactor: 0.03 },
        (def) => def.linearOffset.Set(3, 1),
      ),
  ],
  mouse: [
    (w, [, body]) =>
      (w.createJoint({
        type: "mouse",
        body,
        target: body.position,
        maxForce: 12,
        spring: { hertz: 1, dampingRatio: 0.3 },
      }).target = at(3, 1)),
    (w, [ground, a]) =>
      peerJoint(w, b2.b2MouseJointDef, [], { bodyA: ground, bodyB: a, maxForce: 12 }, (def) => {
        def.target.Copy(a.GetPosition());
        b2.b2LinearStiffness(def, 1, 0.3, ground, a);
      }).SetTarget(at(3, 1)),
  ],
};

function peerPoses(join) {
  const world = b2.b2World.Create(at(0, -10));
  const bodies = [0, 1, 2.5].map((x) =>
    world.CreateBody({ type: x ? b2.b2BodyType.b2_dynamicBody : undefined, position: at(x, 0), allowSleep: false }),
  );
  for (const body of bodies.slice(1))
    body.CreateFixture({ shape: new b2.b2PolygonShape().SetAsBox(0.5, 0.25), density: 1, filter: { maskBits: 0 } });
  join(world, bodies);
  for (let i = 0; i < PEER_STEPS; i++) world.Step(1 / PEER_STEPS, { velocityIterations: 20, positionIterations: 10 });
  return bodies.map((body) => [
    body.GetPosition().x,
    body.GetPosition().y,
    Math.cos(body.GetAngle()),
    Math.sin(body.GetAngle()),
  ]);
}

describe.each(BACKENDS)("on the %s", (backend) => {
  test.each(Object.keys(SCENES))("a %s joint follows Box2D 2.4", async (type) => {
    const world = await makeWorld(backend);
    const boxes = [1, 2.5].map((x) =>
      world.createBody({ shape: box(1, 0.5), position: at(x, 0), filter: { mask: 0 } }),
    );
    const bodies = [world.createBody({ type: "static" }), ...boxes];
    SCENES[type][0](world, bodies);
    await runFor(world, 1);
    const expected = peerPoses(SCENES[type][1]).flat();
    const actual = bodies.flatMap(({ position, angle }) => [position.x, position.y, Math.cos(angle), Math.sin(angle)]);
    expect(Math.max(...actual.map((value, i) => Math.abs(value - expected[i])))).toBeLessThan(TOLERANCE);
  });
});
