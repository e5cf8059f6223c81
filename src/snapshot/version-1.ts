// Format version 1 had its tables and columns in a fixed order, with no names. These are those lists. They never change.

import { assertSound, type Contents, type Layout } from "./container.ts";
import { VALUE_NAMES } from "./joint-values.ts";

/** For each table, its columns. A name ends in its width, after a colon, unless that is 1. */
type Order = Readonly<Record<string, string>>;

const WORLD: Order = {
  bodies:
    "id bodyType position:2 rotation:2 center:2 velocity:2 spin gravityScale force:3 deltaPosition:3 inverseMass inverseInertia " +
    "linearDamping angularDamping timeScale stillTime reach allowSleep enabled bullet inBatch reports categories",
  bodyInfo: "mass inertia fixedRotation writtenAngle givenMass givenInertia givenCenter:2",
  states: "island wasAsleep isChanged wakeFlags:2 offset:2",
  fixtures:
    "id body shape density friction restitution staticFriction category mask group sensor reportContacts oneWay:2 surfaceSpeed",
  shapes: "value",
  pieces: "hasSiblings isRenewed drops fatAabb:4 slack",
  pieceOrder: "value",
  pairs: "colliders:2 bodies:2 color flags",
  manifolds: "normal:2 anchors:4 separations:2 impulses:3 isCorner base:2 features:2 removed",
  joints: `id slot jointType bodies:2 joints:2 color isBroken fineAngle state:12 ${VALUE_NAMES.slice(0, 37).join(" ")}`,
  touches: "fixtures:2 isSensor key",
  contacts: "flags colliders:2 features:2 removed:2 normal:2 points:4 separations:2 impulses:3",
  freeBodies: "value",
  freeFixtures: "value",
  freePieces: "value",
  freeJoints: "value",
};

const PARTICLE_SYSTEM: Order = {
  particles: "id position:2 velocity:2 color:3 flags group bondRow fixture depth",
  info: "diesAt force:2",
  bonds: "other restX restY",
  freeParticles: "value",
  freeBonds: "value",
  freeGroups: "value",
};

function migrate(order: Order, contents: unknown): Contents {
  const [header, tables, lengths] = contents as [unknown, [number, string][], number[]];
  const layout = Object.entries(order).map(([name, columns], table) => {
    const [count, kinds] = tables[table];
    let at = 0;
    const named = columns.split(" ").map((column) => {
      const [key, width = 1] = column.split(":");
      return [key, kinds.slice(at, (at += Number(width)))];
    });
    assertSound(at === kinds.length);
    return [name, [count, Object.fromEntries(named)]];
  });
  return [header, Object.fromEntries(layout) as Layout, lengths.map((length) => ["particles", length])];
}

export function migrateWorld(contents: unknown): Contents {
  const [given, ...rest] = migrate(WORLD, contents);
  const header = given as { counters: Record<string, number> };
  const { addon: plugin, ...counters } = header.counters;
  return [{ ...header, counters: { ...counters, plugin } }, ...rest];
}

export const migrateParticleSystem = (contents: unknown): Contents => migrate(PARTICLE_SYSTEM, contents);
