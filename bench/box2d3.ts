import type { Shape, Vec2 } from "scree2d";
import type { Prop } from "../scenes/scene.ts";
import type { Contender } from "./contender.ts";

/** Box2D 3's own default. */
const SUBSTEPS = 4;

/** Box2D 3 as WebAssembly with SIMD, on one thread. */
export async function box2d3(): Promise<Contender> {
  const b2 = await (await import("box2d3-wasm")).default();
  type WorldId = ReturnType<typeof b2.b2CreateWorld>;

  /** Reads a vector that lives in WebAssembly memory, and frees it. */
  function take(vector: InstanceType<typeof b2.b2Vec2>): Vec2 {
    const { x, y } = vector;
    vector.delete();
    return { x, y };
  }

  function geometryOf({ type, vertices, radius }: Shape) {
    const points = vertices.map(({ x, y }) => new b2.b2Vec2(x, y));
    if (type === "polygon") return b2.b2MakePolygon(b2.b2ComputeHull(points), radius);
    if (type !== "circle") throw new Error(`The Box2D adapter has no ${type}`);
    return Object.assign(new b2.b2Circle(), { center: points[0], radius });
  }

  const geometries = new Map<Shape, ReturnType<typeof geometryOf>>();

  function addBody(world: WorldId, { type, shapes, position, angularVelocity = 0, density = 1 }: Prop) {
    const types = b2.b2BodyType;
    const definition = b2.b2DefaultBodyDef();
    const origin = new b2.b2Vec2(position?.x ?? 0, position?.y ?? 0);
    definition.type = { static: types.b2_staticBody, kinematic: types.b2_kinematicBody, dynamic: types.b2_dynamicBody }[
      type
    ];
    definition.position = origin;
    definition.angularVelocity = angularVelocity;
    const body = b2.b2CreateBody(world, definition);
    const material = b2.b2DefaultShapeDef();
    material.density = density;
    for (const shape of shapes) {
      const geometry = geometries.get(shape) ?? geometryOf(shape);
      geometries.set(shape, geometry);
      if ("center" in geometry) b2.b2CreateCircleShape(body, material, geometry);
      else b2.b2CreatePolygonShape(body, material, geometry);
    }
    for (const handle of [definition, origin, material]) handle.delete();
    return body;
  }

  return {
    name: "box2d3",
    load({ props, crowd }, { allowSleep = false }) {
      const definition = b2.b2DefaultWorldDef();
      definition.enableSleep = allowSleep;
      const world = b2.b2CreateWorld(definition);
      const start = performance.now();
      for (const prop of props) addBody(world, prop);
      const bodies = Array.from(crowd.shapeIndices, (shape, i) => {
        const position = { x: crowd.positions[2 * i], y: crowd.positions[2 * i + 1] };
        return addBody(world, { type: "dynamic", shapes: [crowd.shape[shape]], position });
      });
      const sampleOf = (body: (typeof bodies)[number]) => {
        const velocity = take(b2.b2Body_GetLinearVelocity(body));
        return { ...take(b2.b2Body_GetPosition(body)), speed: Math.hypot(velocity.x, velocity.y) };
      };
      const [origin, path, filter] = [new b2.b2Vec2(0, 0), new b2.b2Vec2(0, 0), b2.b2DefaultQueryFilter()];
      return Promise.resolve({
        createMs: performance.now() - start,
        step: () => b2.b2World_Step(world, 1 / 60, SUBSTEPS),
        finish: () => Promise.resolve(),
        sync: () => Promise.resolve(),
        castRay(from, to) {
          origin.Set(from.x, from.y);
          path.Set(to.x - from.x, to.y - from.y);
          const result = b2.b2World_CastRayClosest(world, origin, path, filter);
          const fraction = result.hit ? result.fraction : 1;
          result.delete();
          return fraction;
        },
        sample: () => Promise.resolve(bodies.map(sampleOf)),
        destroy: () => b2.b2DestroyWorld(world),
      });
    },
  };
}
