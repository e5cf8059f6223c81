// The two JavaScript ports of Box2D 2.4, with its usual eight velocity and three position iterations.

import { bodiesOf, type Hinge } from "../../scenes/scene.ts";
import { blocking, type Contender, FRICTION } from "./contender.ts";
import { onceForEach, outlineOf } from "./shapes.ts";

const ZERO = { x: 0, y: 0 };

/** A hinge's limit and motor, as every Box2D names them. */
export function drivesOf({ limit, motor }: Hinge) {
  return {
    ...(limit && { enableLimit: true, lowerAngle: limit.lower, upperAngle: limit.upper }),
    ...(motor && { enableMotor: true, motorSpeed: motor.speed, maxMotorTorque: motor.maxTorque }),
  };
}

export async function planck(name: string): Promise<Contender> {
  const { World, Circle, Polygon, RevoluteJoint } = await import("planck");
  const shapeFor = onceForEach((shape) =>
    shape.type === "circle" ? new Circle(shape.centroid, shape.radius) : new Polygon(outlineOf(shape)),
  );
  return {
    name,
    load(scene) {
      const world = new World({ gravity: { x: 0, y: -10 }, allowSleep: scene.allowSleep ?? false });
      const props = bodiesOf(scene);
      const start = performance.now();
      const bodies = props.map(
        ({ type, shapes, position = ZERO, linearVelocity = ZERO, angularVelocity = 0, density = 1, group = 0 }) => {
          const body = world.createBody({ type, position, linearVelocity, angularVelocity });
          for (const shape of shapes) {
            body.createFixture(shapeFor(shape), { density, friction: FRICTION, filterGroupIndex: group });
          }
          return body;
        },
      );
      for (const hinge of scene.hinges ?? []) {
        const ends = {
          bodyA: bodies[hinge.a],
          bodyB: bodies[hinge.b],
          localAnchorA: hinge.anchorA,
          localAnchorB: hinge.anchorB,
        };
        world.createJoint(new RevoluteJoint({ ...ends, referenceAngle: 0, ...drivesOf(hinge) }));
      }
      return blocking(start, { step: () => world.step(1 / 60, 8, 3), destroy() {} }, () =>
        bodies.map((body) => ({
          x: body.getPosition().x,
          y: body.getPosition().y,
          angle: body.getAngle(),
          speed: body.getLinearVelocity().length(),
        })),
      );
    },
  };
}

export async function box2dCore(name: string): Promise<Contender> {
  const b2 = await import("@box2d/core");
  const shapeFor = onceForEach((shape) => {
    if (shape.type === "circle") return new b2.b2CircleShape().Set(shape.centroid, shape.radius);
    const polygon = new b2.b2PolygonShape();
    polygon.Set(outlineOf(shape));
    return polygon;
  });
  return {
    name,
    load(scene) {
      const world = b2.b2World.Create({ x: 0, y: -10 });
      world.SetAllowSleeping(scene.allowSleep ?? false);
      const props = bodiesOf(scene);
      const start = performance.now();
      const bodies = props.map(
        ({ type, shapes, position, linearVelocity, angularVelocity, density = 1, group = 0 }) => {
          const body = world.CreateBody({
            type: b2.b2BodyType[`b2_${type}Body`],
            position,
            linearVelocity,
            angularVelocity,
          });
          for (const shape of shapes) {
            body.CreateFixture({ shape: shapeFor(shape), density, friction: FRICTION, filter: { groupIndex: group } });
          }
          return body;
        },
      );
      for (const hinge of scene.hinges ?? []) {
        const definition = Object.assign(
          new b2.b2RevoluteJointDef(),
          { bodyA: bodies[hinge.a], bodyB: bodies[hinge.b] },
          drivesOf(hinge),
        );
        definition.localAnchorA.Copy(hinge.anchorA);
        definition.localAnchorB.Copy(hinge.anchorB);
        world.CreateJoint(definition);
      }
      const iterations = { velocityIterations: 8, positionIterations: 3 };
      return blocking(start, { step: () => world.Step(1 / 60, iterations), destroy() {} }, () =>
        bodies.map((body) => ({
          x: body.GetPosition().x,
          y: body.GetPosition().y,
          angle: body.GetAngle(),
          speed: body.GetLinearVelocity().Length(),
        })),
      );
    },
  };
}
