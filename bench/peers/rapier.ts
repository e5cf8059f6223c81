import type { Shape } from "scree2d";
import { bodiesOf, type Prop } from "../../scenes/scene.ts";
import { blocking, type Contender, FRICTION } from "./contender.ts";
import { boxOf } from "./shapes.ts";

export const DEFAULT_SUBSTEPS = 4;
const DEFAULT_CONTACT_HERTZ = 30;

type Engine = (typeof import("@dimforge/rapier2d-compat"))["default"];

/** Rapier as WebAssembly. Its solver's iterations are substeps. Its build with SIMD is a package of its own, of an earlier version. */
export async function rapier(name: string, substeps = DEFAULT_SUBSTEPS, hasSimd = false): Promise<Contender> {
  const module = await (hasSimd ? import("@dimforge/rapier2d-simd-compat") : import("@dimforge/rapier2d-compat"));
  const engine = module.default as unknown as Engine;
  await engine.init();
  const { ColliderDesc, RigidBodyDesc } = engine;
  const bodyKinds = {
    static: () => RigidBodyDesc.fixed(),
    kinematic: () => RigidBodyDesc.kinematicVelocityBased(),
    dynamic: () => RigidBodyDesc.dynamic(),
  };

  function colliderOf(shape: Shape, friction: number) {
    const { type, radius, vertices, centroid } = shape;
    const { halfWidth, halfHeight } = boxOf(shape);
    const collider =
      type === "circle"
        ? ColliderDesc.ball(radius)
        : type === "capsule"
          ? ColliderDesc.capsule(Math.abs(vertices[0].y - centroid.y), radius)
          : ColliderDesc.cuboid(halfWidth, halfHeight);
    // It averages two frictions, where the others multiply them.
    if (friction === 0) collider.setFrictionCombineRule(engine.CoefficientCombineRule.Min);
    return collider.setTranslation(centroid.x, centroid.y).setFriction(friction);
  }

  /** It has 16 bits and no groups. So groups share the bits, and a few strangers pass through each other too. */
  function maskOf(group: number): number {
    const own = group === 0 ? 1 : 2 << (-group % 15);
    return ((own << 16) | (group === 0 ? 0xffff : 0xffff & ~own)) >>> 0;
  }

  return {
    name,
    load(scene, options) {
      const world = new engine.World({ x: 0, y: -10 });
      world.numSolverIterations = options?.substeps ?? substeps;
      if (options?.substeps)
        world.integrationParameters.contact_natural_frequency =
          (DEFAULT_CONTACT_HERTZ * options.substeps) / DEFAULT_SUBSTEPS;
      const addBody = (prop: Prop) => {
        const {
          type,
          shapes,
          position,
          linearVelocity,
          angularVelocity = 0,
          density = 1,
          friction = FRICTION,
          group = 0,
        } = prop;
        const description = bodyKinds[type]()
          .setTranslation(position?.x ?? 0, position?.y ?? 0)
          .setLinvel(linearVelocity?.x ?? 0, linearVelocity?.y ?? 0)
          .setAngvel(angularVelocity)
          .setCanSleep(scene.allowSleep ?? false);
        const body = world.createRigidBody(description);
        for (const shape of shapes)
          world.createCollider(colliderOf(shape, friction).setDensity(density).setCollisionGroups(maskOf(group)), body);
        return body;
      };
      const props = bodiesOf(scene);
      const start = performance.now();
      const bodies = props.map(addBody);
      for (const { a, b, anchorA, anchorB, limit, motor } of scene.hinges ?? []) {
        const joint = world.createImpulseJoint(engine.JointData.revolute(anchorA, anchorB), bodies[a], bodies[b], true);
        joint.setContactsEnabled(false);
        if (!(joint instanceof engine.RevoluteImpulseJoint)) continue;
        if (limit) joint.setLimits(limit.lower, limit.upper);
        if (motor) joint.configureMotorVelocity(motor.speed, 1e6);
        // The earlier version has no limit on a motor, and no scene reaches its own.
        if (motor && !hasSimd) joint.setMotorMaxForce(motor.maxTorque);
      }
      const save = () => {
        const snapshot = world.takeSnapshot();
        return () => engine.World.restoreSnapshot(snapshot).free();
      };
      const spawn = (prop: Prop) => {
        const body = addBody(prop);
        return () => world.removeRigidBody(body);
      };
      return blocking(
        start,
        { step: () => world.step(), save, spawn, ownBytes: () => NaN, destroy: () => world.free() },
        () =>
          bodies.map((body) => {
            const [{ x, y }, velocity] = [body.translation(), body.linvel()];
            return { x, y, angle: body.rotation(), speed: Math.hypot(velocity.x, velocity.y) };
          }),
      );
    },
  };
}
