// The package has no types. These are the parts that the benchmark calls.

declare module "phaser-box2d/dist/PhaserBox2D.js" {
  interface Vector {
    x: number;
    y: number;
  }
  export const b2BodyType: Record<string, number>;
  export const b2Vec2: new (x: number, y: number) => Vector;
  export const b2Circle: new (center: Vector, radius: number) => object;
  export const b2Capsule: new () => object;
  export function b2CreateWorldArray(): void;
  export function b2DefaultWorldDef(): object;
  export function b2DefaultBodyDef(): object;
  export function b2DefaultShapeDef(): { filter: { groupIndex: number } };
  export function b2DefaultRevoluteJointDef(): object;
  export function b2CreateWorld(definition: object): object;
  export function b2DestroyWorld(world: object): void;
  export function b2World_Step(world: object, dt: number, substeps: number): void;
  export function b2CreateBody(world: object, definition: object): object;
  export function b2CreateRevoluteJoint(world: object, definition: object): object;
  export function b2ComputeHull(points: Vector[], count: number): object;
  export function b2MakePolygon(hull: object, radius: number): object;
  export function b2CreateCircleShape(body: object, definition: object, circle: object): object;
  export function b2CreateCapsuleShape(body: object, definition: object, capsule: object): object;
  export function b2CreatePolygonShape(body: object, definition: object, polygon: object): object;
  export function b2Body_GetPosition(body: object): Vector;
  export function b2Body_GetLinearVelocity(body: object): Vector;
  export function b2Body_GetRotation(body: object): { c: number; s: number };
}
