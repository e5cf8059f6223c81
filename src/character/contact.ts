// What passes between a character and the bodies that it touches: they carry it, and it pushes them.

import { rotationOf } from "../../model/math/trig.ts";
import { add, cross, dot, normalize, rotate, scale, subtract } from "../../model/math/vec2.ts";
import type { Fixture } from "../api/bodies.ts";
import type { World } from "../api/world.ts";
import type { WorldView } from "../events/world-view.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { CharacterState, FixtureKey } from "../state/handle-states.ts";
import type { CharacterHit } from "./api.ts";

/** The point that a character stands on. On a belt it may be carried into another part of the same body. */
export type Footing = NonNullable<CharacterState["footing"]>;

export const keyOf = ({ fixtureHandles }: WorldView, fixture: Fixture): FixtureKey => ({
  slot: fixtureHandles.kind.cellOf(fixture).slot,
  id: fixture.id,
});

export function footingOn(world: WorldView, { fixture, body, point, normal }: CharacterHit): Footing {
  const local = body.toLocalPoint(point);
  return {
    fixture: keyOf(world, fixture),
    local,
    point: body.toWorldPoint(local),
    normal,
    isBelt: fixture.surfaceSpeed !== 0,
  };
}

/** How far the point of a footing will have gone in `dt` seconds, and the footing of a character that has followed it. */
export function carryOf(
  { bodies }: WorldView,
  fixture: Fixture,
  footing: Footing,
  dt: number,
): { shift: Vec2; next: Footing } {
  const { local, normal } = footing;
  const { body } = fixture;
  const target = dt > 0 ? bodies.targets.get(body.index) : undefined;
  const time = body.enabled ? dt * body.timeScale : 0;
  let point = body.toWorldPoint(local);
  if (target) {
    const position = target.position ?? add(body.position, scale(body.linearVelocity, time));
    point = add(position, rotate(rotationOf(target.angle ?? body.angle + time * body.angularVelocity), local));
  } else if (time > 0 && body.awake) {
    const arm = subtract(point, body.worldCenter);
    const swing = subtract(rotate(rotationOf(time * body.angularVelocity), arm), arm);
    point = add(point, add(scale(body.linearVelocity, time), swing));
  }
  const belt = scale({ x: normal.y, y: -normal.x }, dt * fixture.surfaceSpeed);
  return { shift: add(subtract(point, footing.point), belt), next: { ...footing, point } };
}

/** Brings the point that was hit up to the character's speed, across `up`, with no more than the force `most`. */
export function push(
  world: World,
  { body, point, normal }: CharacterHit,
  up: Vec2,
  displacement: Vec2,
  most: number,
): void {
  if (body.type !== "dynamic" || most === 0) return;
  const { timeStep } = world;
  const direction = normalize(subtract(scale(up, dot(normal, up)), normal));
  const lever = cross(subtract(point, body.worldCenter), direction);
  const response = 1 / body.mass + (body.inertia > 0 && !body.fixedRotation ? (lever * lever) / body.inertia : 0);
  const needed = dot(subtract(scale(displacement, 1 / timeStep), body.velocityAt(point)), direction) / response;
  // An impulse in each step would make a crate creep that friction should hold.
  if (needed > most * timeStep && world.autoClearForces) body.applyForce(scale(direction, most), point);
  else if (needed > 0) body.applyLinearImpulse(scale(direction, Math.min(needed, most * timeStep)), point);
}
