import type { Shape, Vec2 } from "scree2d";
import { bodiesOf, type Hinge, type Prop } from "../../scenes/scene.ts";
import { blocking, type Contender, FRICTION } from "./contender.ts";
import { drivesOf } from "./box2d2.ts";
import { onceForEach } from "./shapes.ts";

const DEFAULT_SUBSTEPS = 4;

/**
 * Box2D as WebAssembly, on one thread. The package holds a development version of October 2025, which follows 3.1. In a browser it
 * has SIMD only if the page is cross-origin isolated.
 */
export async function box2d3(name: string, substeps = DEFAULT_SUBSTEPS): Promise<Contender> {
  const b2 = await (await import("box2d3-wasm")).default({ pthreadCount: 0 });
  // Only the build with SIMD has a shared memory.
  const build = (b2.HEAPU8 as Uint8Array).buffer instanceof ArrayBuffer ? "without SIMD" : "with SIMD";
  type WorldId = ReturnType<typeof b2.b2CreateWorld>;
  type BodyId = ReturnType<typeof b2.b2CreateBody>;

  /** Reads a vector that lives in WebAssembly memory, and frees it. */
  function take(vector: InstanceType<typeof b2.b2Vec2>): Vec2 {
    const { x, y } = vector;
    vector.delete();
    return { x, y };
  }

  function geometryOf({ type, vertices, radius }: Shape) {
    const points = vertices.map(({ x, y }) => new b2.b2Vec2(x, y));
    if (type === "polygon") return b2.b2MakePolygon(b2.b2ComputeHull(points), radius);
    if (type === "circle") return Object.assign(new b2.b2Circle(), { center: points[0], radius });
    return Object.assign(new b2.b2Capsule(), { center1: points[0], center2: points[1], radius });
  }

  const geometryFor = onceForEach(geometryOf);
  // The definitions serve every body. Each read of a member that is a struct would make a new handle.
  const [bodyDefinition, shapeDefinition] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
  const { position: ownPosition, linearVelocity: ownVelocity } = bodyDefinition;
  const { material: surface, filter: ownFilter } = shapeDefinition;

  function addBody(
    world: WorldId,
    { type, shapes, position, linearVelocity, angularVelocity = 0, density = 1, friction = FRICTION, group = 0 }: Prop,
  ) {
    bodyDefinition.type = b2.b2BodyType[`b2_${type}Body`];
    ownPosition.Set(position?.x ?? 0, position?.y ?? 0);
    ownVelocity.Set(linearVelocity?.x ?? 0, linearVelocity?.y ?? 0);
    bodyDefinition.angularVelocity = angularVelocity;
    const body = b2.b2CreateBody(world, bodyDefinition);
    shapeDefinition.density = density;
    surface.friction = friction;
    ownFilter.groupIndex = group;
    for (const shape of shapes) {
      const geometry = geometryFor(shape);
      if ("center" in geometry) b2.b2CreateCircleShape(body, shapeDefinition, geometry);
      else if ("center1" in geometry) b2.b2CreateCapsuleShape(body, shapeDefinition, geometry);
      else b2.b2CreatePolygonShape(body, shapeDefinition, geometry);
    }
    return body;
  }

  function addHinge(world: WorldId, bodies: BodyId[], hinge: Hinge): void {
    const { a, b, anchorA, anchorB } = hinge;
    const definition = b2.b2DefaultRevoluteJointDef();
    Object.assign(definition.base, { bodyIdA: bodies[a], bodyIdB: bodies[b] });
    definition.base.localFrameA.p.Set(anchorA.x, anchorA.y);
    definition.base.localFrameB.p.Set(anchorB.x, anchorB.y);
    Object.assign(definition, drivesOf(hinge));
    b2.b2CreateRevoluteJoint(world, definition);
    definition.delete();
  }

  function sampleOf(body: BodyId) {
    const velocity = take(b2.b2Body_GetLinearVelocity(body));
    const rotation = b2.b2Body_GetRotation(body);
    const angle = Math.atan2(rotation.s, rotation.c);
    rotation.delete();
    return { ...take(b2.b2Body_GetPosition(body)), angle, speed: Math.hypot(velocity.x, velocity.y) };
  }

  return {
    name,
    build,
    load(scene, options) {
      const definition = b2.b2DefaultWorldDef();
      definition.enableSleep = scene.allowSleep ?? false;
      if (options?.substeps) definition.contactHertz *= options.substeps / DEFAULT_SUBSTEPS;
      const world = b2.b2CreateWorld(definition);
      const props = bodiesOf(scene);
      const start = performance.now();
      const bodies = props.map((prop) => addBody(world, prop));
      for (const hinge of scene.hinges ?? []) addHinge(world, bodies, hinge);
      const [origin, path, filter] = [new b2.b2Vec2(0, 0), new b2.b2Vec2(0, 0), b2.b2DefaultQueryFilter()];
      const castRay = (from: Vec2, to: Vec2): number => {
        origin.Set(from.x, from.y);
        path.Set(to.x - from.x, to.y - from.y);
        const result = b2.b2World_CastRayClosest(world, origin, path, filter);
        const fraction = result.hit ? result.fraction : 1;
        result.delete();
        return fraction;
      };
      const own = {
        step: () => b2.b2World_Step(world, 1 / 60, options?.substeps ?? substeps),
        castRay,
        spawn(prop: Prop) {
          const body = addBody(world, prop);
          return () => b2.b2DestroyBody(body);
        },
        ownBytes: () => b2.b2World_GetCounters(world).byteCount,
        destroy: () => b2.b2DestroyWorld(world),
      };
      return blocking(start, own, () => bodies.map(sampleOf));
    },
  };
}
