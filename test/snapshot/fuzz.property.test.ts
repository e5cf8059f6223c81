import fc from "fast-check";
import { box, createCpuWorld, loadCpuWorld, ScreeError } from "scree2d";
import { getParticleSystems } from "scree2d/particles";
import { expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { unwatchInvariants } from "../../checks/invariants.ts";
import { checksumOf } from "../../src/snapshot/checksum.ts";
import { TABLES } from "../../src/snapshot/format.ts";
import { decode, encode } from "../../src/snapshot/snapshot-data.ts";
import { listen, makeMedley, stateOf } from "../support/medley.ts";
import { runs } from "../support/properties.ts";
import { BACKENDS, expectScreeError } from "../support/worlds.ts";

const ODD_NUMBERS = [
  0,
  1,
  -1,
  2,
  3,
  8,
  10,
  26,
  0.5,
  60,
  255,
  1e6,
  2 ** 31 - 3,
  2 ** 31 - 1,
  1e300,
  1e-300,
  Infinity,
  NaN,
];

/** Gives bytes the checksum that they lack, as a forger would. */
function seal(bytes) {
  new Int32Array(bytes.buffer, bytes.byteOffset)[3] = checksumOf(
    new Int32Array(bytes.buffer, bytes.byteOffset + 16, bytes.length / 4 - 4),
  );
  return bytes;
}

async function savedMedley(backend) {
  const { world, water } = await makeMedley(backend);
  listen(world, water);
  await stepAll(45, world);
  world.contacts.at(-1).bodyB.destroy();
  // A forged fat AABB can get a pair listed twice. That world is wrong, which a reader does not promise to find.
  unwatchInvariants(world);
  return { world, snapshot: await world.save() };
}

/** A forged snapshot is refused and changes nothing, or gives a world that can be stepped, read and saved. */
async function expectHarmless(world, snapshot, forged) {
  world.restore(snapshot);
  const before = await stateOf(world);
  const refusal = await Promise.resolve()
    .then(() => world.restore(forged))
    .catch((error) => error);
  expect(refusal === undefined || refusal instanceof ScreeError, refusal?.stack).toBe(true);
  expect(refusal ? await stateOf(world) : before).toEqual(before);
  try {
    await stepAll(2, world);
    await stateOf(world);
    world.queryAabb({ min: { x: -9, y: -9 }, max: { x: 9, y: 9 } });
    await world.save();
    for (const body of world.bodies) body.destroy();
    await stepAll(1, world);
  } catch (error) {
    if (!(error instanceof ScreeError)) throw error;
  }
}

test("the checksum is XXH32", () => {
  // As the reference library gives it.
  expect(
    (checksumOf(new Int32Array(new TextEncoder().encode("0123456789abcdef".repeat(2)).buffer)) >>> 0).toString(16),
  ).toBe("eb888d30");
});

test("every truncation of a snapshot, and every flip of one of its bits, is refused", () => {
  const world = createCpuWorld();
  world.createBody({ shape: box(1, 1), label: "crate" });
  const snapshot = world.saveSync();
  const codeOf = (bytes) => {
    try {
      world.restore(bytes);
    } catch (error) {
      return error.code;
    }
  };
  const codes = new Set(Array.from(snapshot, (_, length) => codeOf(snapshot.subarray(0, length))));
  for (let bit = 0; bit < 8 * snapshot.length; bit++)
    codes.add(codeOf(snapshot.with(bit >> 3, snapshot[bit >> 3] ^ (1 << (bit & 7)))));
  expect([...codes]).toEqual(["invalid-snapshot"]);
  expectScreeError(() => loadCpuWorld(snapshot.with(4, 99)), "invalid-snapshot", /format 99.*later release/);
  expectScreeError(() => loadCpuWorld("text"), "invalid-argument", /Uint8Array/);
  expect(loadCpuWorld(Buffer.concat([Buffer.of(0), snapshot]).subarray(1)).getBody(1).label).toBe("crate");
});

test.each(BACKENDS)("forged numbers in a snapshot's tables do no harm on the %s", async (backend) => {
  const { world, snapshot } = await savedMedley(backend);
  const change = fc.tuple(fc.constantFrom(...Object.keys(TABLES)), fc.nat(), fc.constantFrom(...ODD_NUMBERS));
  const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 2 }), (changes) => {
    const image = decode(snapshot);
    for (const [table, place, value] of changes) image[table].rows[place % image[table].rows.length] = value;
    return expectHarmless(world, snapshot, encode(image));
  });
  await fc.assert(property, runs(backend === "cpu" ? 300 : 40));
});

test("forged bytes do no harm, in the world's part or in its particles'", async () => {
  const { world, snapshot } = await savedMedley("cpu");
  const particlesAt = snapshot.length - decode(snapshot).parts[0].bytes.length;
  const place = fc.oneof(
    fc.nat(2500),
    fc.nat(snapshot.length - 1),
    fc.integer({ min: particlesAt, max: snapshot.length - 1 }),
  );
  const property = fc.asyncProperty(place, fc.oneof(fc.nat(255), fc.integer({ min: 48, max: 57 })), (at, byte) => {
    const forged = snapshot.with(at, byte);
    seal(forged.subarray(particlesAt));
    return expectHarmless(world, snapshot, seal(forged));
  });
  await fc.assert(property, runs(300));
  world.restore(snapshot);
  expect((await getParticleSystems(world)).length).toBe(1);
});
