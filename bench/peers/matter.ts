import type { Body as MatterBody } from "matter-js";
import type { Vec2 } from "scree2d";
import { bodiesOf } from "../../scenes/scene.ts";
import { blocking, type Contender } from "./contender.ts";
import { outlineOf } from "./shapes.ts";

/** Matter.js is tuned for pixels and milliseconds. At this scale the scenes' grains are about 20 pixels across. */
const PIXELS = 100;
const STEP_MS = 1000 / 60;
/**
 * Its friction is no Coulomb coefficient, but a change of speed in each iteration. With this one, a box of 0.25 to 1 m that
 * slides from 3 m/s stops as far on as a coefficient of 0.6 has it. With 0.6 itself, it grips twice as hard.
 */
const MATCHED_FRICTION = 0.055;

/** It has no limits, motors or kinematic bodies. So limits are left out, and a body that is driven is turned by hand. */
export async function matter(name: string): Promise<Contender> {
  const { Bodies, Body, Composite, Constraint, Engine } = (await import("matter-js")).default;
  const scaled = ({ x, y }: Vec2 = { x: 0, y: 0 }, factor = PIXELS) => ({ x: factor * x, y: factor * y });
  return {
    name,
    load(scene) {
      const engine = Engine.create({
        enableSleeping: scene.allowSleep ?? false,
        gravity: { x: 0, y: -10 * PIXELS, scale: 1e-6 },
      });
      const props = bodiesOf(scene);
      const spins = new Map<MatterBody, number>();
      const start = performance.now();
      const bodies = props.map(({ type, shapes, position, linearVelocity, angularVelocity = 0, group = 0 }, i) => {
        const origin = scaled(position);
        const parts = shapes.map((shape) => {
          const { x, y } = scaled(shape.centroid);
          if (shape.type === "circle") return Bodies.circle(origin.x + x, origin.y + y, PIXELS * shape.radius);
          return Body.create({
            position: { x: origin.x + x, y: origin.y + y },
            vertices: outlineOf(shape).map((point) => scaled(point)),
          });
        });
        const body =
          parts.length === 1
            ? parts[0]
            : Body.create(parts.length > 0 ? { parts } : { position: origin, isSensor: true });
        const isDriven = type === "kinematic" || scene.hinges?.some(({ b, motor }) => b === i && motor?.speed);
        Object.assign(body, { friction: MATCHED_FRICTION, frictionAir: 0 }).collisionFilter.group = group;
        if (type === "static" || isDriven) Body.setStatic(body, true);
        if (isDriven) spins.set(body, angularVelocity / 60);
        else if (type === "dynamic") Body.setAngularVelocity(body, angularVelocity / 60);
        if (linearVelocity && !body.isStatic) Body.setVelocity(body, scaled(linearVelocity, PIXELS / 60));
        return body;
      });
      const hinges = (scene.hinges ?? []).map(({ a, b, anchorA, anchorB }) =>
        Constraint.create({
          bodyA: bodies[a],
          bodyB: bodies[b],
          pointA: scaled(anchorA),
          pointB: scaled(anchorB),
          length: 0,
        }),
      );
      Composite.add(engine.world, [...bodies, ...hinges]);
      const step = (): void => {
        for (const [body, turn] of spins) Body.rotate(body, turn);
        Engine.update(engine, STEP_MS);
      };
      return blocking(start, { step, destroy() {} }, () =>
        bodies.map((body) => ({
          ...scaled(body.position, 1 / PIXELS),
          angle: body.angle,
          speed: (60 * Body.getSpeed(body)) / PIXELS,
        })),
      );
    },
  };
}
