import { bodiesOf } from "../../scenes/scene.ts";
import { blocking, type Contender, FRICTION } from "./contender.ts";
import { drivesOf } from "./box2d2.ts";

/** Box2D 3.0, ported to JavaScript. Its own default is four substeps. */
export async function phaser(name: string, substeps = 4): Promise<Contender> {
  const b2 = await import("phaser-box2d/dist/PhaserBox2D.js");
  const vector = ({ x, y } = { x: 0, y: 0 }) => new b2.b2Vec2(x, y);
  b2.b2CreateWorldArray();
  return {
    name,
    load(scene) {
      const world = b2.b2CreateWorld(Object.assign(b2.b2DefaultWorldDef(), { enableSleep: scene.allowSleep ?? false }));
      const props = bodiesOf(scene);
      const start = performance.now();
      const bodies = props.map(
        ({ type, shapes, position, linearVelocity, angularVelocity = 0, density = 1, group = 0 }) => {
          const state = { position: vector(position), linearVelocity: vector(linearVelocity), angularVelocity };
          const body = b2.b2CreateBody(
            world,
            Object.assign(b2.b2DefaultBodyDef(), { type: b2.b2BodyType[`b2_${type}Body`] }, state),
          );
          for (const { type: kind, vertices, radius } of shapes) {
            const material = Object.assign(b2.b2DefaultShapeDef(), { density, friction: FRICTION });
            const points = vertices.map((vertex) => vector(vertex));
            material.filter.groupIndex = group;
            if (kind === "circle") b2.b2CreateCircleShape(body, material, new b2.b2Circle(points[0], radius));
            else if (kind === "polygon")
              b2.b2CreatePolygonShape(body, material, b2.b2MakePolygon(b2.b2ComputeHull(points, points.length), 0));
            else
              b2.b2CreateCapsuleShape(
                body,
                material,
                Object.assign(new b2.b2Capsule(), { center1: points[0], center2: points[1], radius }),
              );
          }
          return body;
        },
      );
      for (const hinge of scene.hinges ?? []) {
        const ends = {
          bodyIdA: bodies[hinge.a],
          bodyIdB: bodies[hinge.b],
          localAnchorA: vector(hinge.anchorA),
          localAnchorB: vector(hinge.anchorB),
        };
        b2.b2CreateRevoluteJoint(world, Object.assign(b2.b2DefaultRevoluteJointDef(), ends, drivesOf(hinge)));
      }
      return blocking(
        start,
        { step: () => b2.b2World_Step(world, 1 / 60, substeps), destroy: () => b2.b2DestroyWorld(world) },
        () =>
          bodies.map((body) => {
            const [{ x, y }, velocity, { c, s }] = [
              b2.b2Body_GetPosition(body),
              b2.b2Body_GetLinearVelocity(body),
              b2.b2Body_GetRotation(body),
            ];
            return { x, y, angle: Math.atan2(s, c), speed: Math.hypot(velocity.x, velocity.y) };
          }),
      );
    },
  };
}
