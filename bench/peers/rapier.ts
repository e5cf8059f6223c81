import type { Shape } from "scree2d";
import { bodiesOf } from "../../scenes/scene.ts";
import { blocking, type Contender, FRICTION } from "../contender.ts";
import { boxOf } from "./shapes.ts";

/** Rapier as WebAssembly. Its solver's iterations are substeps, and its own default is four. */
export async function rapier(name: string, substeps?: number): Promise<Contender> {
  const { default: engine } = await import("@dimforge/rapier2d-compat");
  await engine.init();
  const { ColliderDesc, RigidBodyDesc } = engine;
  const bodyKinds = {
    static: () => RigidBodyDesc.fixed(),
    kinematic: () => RigidBodyDesc.kinematicVelocityBased(),
    dynamic: () => RigidBodyDesc.dynamic(),
  };

  function colliderOf(shape: Shape) {
    const { type, radius, vertices, centroid } = shape;
    const { halfWidth, halfHeight } = boxOf(shape);
    const collider =
      type === "circle"
        ? ColliderDesc.ball(radius)
        : type === "capsule"
          ? ColliderDesc.capsule(Math.abs(vertices[0].y - centroid.y), radius)
          : ColliderDesc.cuboid(halfWidth, halfHeight);
    return collider.setTranslation(centroid.x, centroid.y).setFriction(FRICTION);
  }

  /** It has 16 bits and no groups. So groups share the bits, and a few strangers pass through each other too. */
  function maskOf(group: number): number {
    const own = group === 0 ? 1 : 2 << (-group % 15);
    return ((own << 16) | (group === 0 ? 0xffff : 0xffff & ~own)) >>> 0;
  }

  return {
    name,
    load(scene) {
      const world = new engine.World({ x: 0, y: -10 });
      if (substeps) world.numSolverIterations = substeps;
      const props = bodiesOf(scene);
      const start = performance.now();
      const bodies = props.map(
        ({ type, shapes, position, linearVelocity, angularVelocity = 0, density = 1, group = 0 }) => {
          const description = bodyKinds[type]()
            .setTranslation(position?.x ?? 0, position?.y ?? 0)
            .setLinvel(linearVelocity?.x ?? 0, linearVelocity?.y ?? 0)
            .setAngvel(angularVelocity)
            .setCanSleep(scene.allowSleep ?? false);
          const body = world.createRigidBody(description);
          for (const shape of shapes)
            world.createCollider(colliderOf(shape).setDensity(density).setCollisionGroups(maskOf(group)), body);
          return body;
        },
      );
      for (const { a, b, anchorA, anchorB, limit, motor } of scene.hinges ?? []) {
        const joint = world.createImpulseJoint(engine.JointData.revolute(anchorA, anchorB), bodies[a], bodies[b], true);
        joint.setContactsEnabled(false);
        if (!(joint instanceof engine.RevoluteImpulseJoint)) continue;
        if (limit) joint.setLimits(limit.lower, limit.upper);
        if (motor) joint.configureMotorVelocity(motor.speed, 1e6);
        if (motor) joint.setMotorMaxForce(motor.maxTorque);
      }
      return blocking(start, { step: () => world.step(), ownBytes: () => NaN, destroy: () => world.free() }, () =>
        bodies.map((body) => {
          const [{ x, y }, velocity] = [body.translation(), body.linvel()];
          return { x, y, angle: body.rotation(), speed: Math.hypot(velocity.x, velocity.y) };
        }),
      );
    },
  };
}
