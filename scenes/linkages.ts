import { box, circle, createChain, createCpuWorld, createRagdoll, type Joint, type World } from "scree2d";
import { seededRandom } from "./random.ts";
import { EMPTY, type Hinge, type Prop, type Sample, type Scene } from "./scene.ts";

const at = (x: number, y: number) => ({ x, y });

/** How far the anchors of the worst of these joints are apart, m. */
export function widestGap(joints: Iterable<Joint>): number {
  let widest = 0;
  for (const { anchorA, anchorB } of joints)
    widest = Math.max(widest, Math.hypot(anchorB.x - anchorA.x, anchorB.y - anchorA.y));
  return widest;
}

/** A chain that starts level from the origin, with a ball `ratio` times as heavy as a link on its end. */
export function addHeavyChain(world: World, links: number, linkLength: number, ratio: number, isHanging = false) {
  const end = isHanging ? at(0, -links * linkLength) : at(links * linkLength, 0);
  const fromBody = world.createBody({ type: "static" });
  const filter = { group: -1 };
  const ball = world.createBody({ shape: circle(linkLength), position: end, mass: 0.1 * ratio, filter });
  const { joints } = createChain(world, { from: at(0, 0), to: end, links, fromBody, toBody: ball, mass: 0.1, filter });
  const gapOf = (joint: Joint): number => widestGap([joint]);
  return { ball, stretch: () => joints.reduce((sum, joint) => sum + gapOf(joint), 0) / (links * linkLength) };
}

/** Ragdolls on a loose grid above a bin, each with a spin. Returns the bin's half width. */
export function addRagdollRain(world: World, count: number, seed = 1): number {
  const random = seededRandom(seed);
  const columns = Math.ceil(Math.sqrt(5 * count));
  const half = 0.5 * columns + 1;
  const bin = world.createBody({ type: "static", shape: box(2 * half + 4, 2, { center: at(0, -1) }) });
  for (const side of [-1, 1]) bin.createFixture({ shape: box(2, 200, { center: at(side * (half + 1), 100) }) });
  for (let i = 0; i < count; i++) {
    const position = at((i % columns) - columns / 2 + random(0.3, 0.7), 1 + 2.2 * Math.floor(i / columns));
    createRagdoll(world, { position, angularVelocity: random(-3, 3), linearVelocity: at(random(-1, 1), 0) });
  }
  return half;
}

/** One joint of every type with random settings, a gear train and a hub, `copies` times over. */
export function addJointZoo(world: World, copies: number, seed = 1): void {
  const random = seededRandom(seed);
  const ground = world.createBody({ type: "static" });
  let column = 0;
  const bodyAt = (x: number, y: number) =>
    world.createBody({
      shape: box(random(0.4, 1), random(0.4, 1), { center: at(random(-0.2, 0.2), 0) }),
      position: at(x + random(-0.2, 0.2), y),
      angle: random(-3, 3),
      linearVelocity: at(random(-2, 2), random(-2, 2)),
      angularVelocity: random(-3, 3),
    });
  const maybe = <T>(value: T): T | undefined => (random(0, 1) < 0.5 ? value : undefined);
  for (let copy = 0; copy < copies; copy++) {
    const pair = () => {
      const x = 8 * column++;
      return { bodyA: copy % 3 === 0 ? ground : bodyAt(x, 0), bodyB: bodyAt(x + 1, 0.5) };
    };
    const pinned = (two = pair()) => ({ ...two, anchor: two.bodyB.toWorldPoint(at(0.5, 0.2)) });
    const tied = (two = pair()) => ({
      ...two,
      anchorA: at(8 * column - 8.3, 0.2),
      anchorB: two.bodyB.toWorldPoint(at(0.2, 0.2)),
    });
    const spring = () => maybe({ hertz: random(1, 8), dampingRatio: random(0, 1) });
    const limit = () => maybe({ lower: random(-0.1, 0), upper: random(0, 0.1) });
    const [speed, maxForce, maxTorque] = [random(-2, 2), random(0, 20), random(0, 2)];
    const axis = at(random(-1, 1), 1);
    world.createJoint({ type: "distance", ...tied(), spring: spring(), limit: maybe({ lower: 1, upper: 1.6 }) });
    world.createJoint({ type: "rope", ...tied() });
    const { anchorA, ...rest } = tied();
    world.createJoint({
      type: "pulley",
      ...rest,
      anchorA,
      groundAnchorA: at(anchorA.x, 4),
      groundAnchorB: at(anchorA.x + 2, 4),
      ratio: random(0.5, 2),
    });
    const drives = { spring: spring(), limit: limit() };
    world.createJoint({ type: "revolute", ...pinned(), ...drives, motor: maybe({ speed, maxTorque }) });
    world.createJoint({ type: "prismatic", ...pinned(), ...drives, axis, motor: maybe({ speed, maxForce }) });
    world.createJoint({ type: "wheel", ...pinned(), ...drives, axis, motor: maybe({ speed, maxTorque }) });
    world.createJoint({ type: "weld", ...pinned(), linearSpring: spring(), angularSpring: spring() });
    world.createJoint({ type: "friction", ...pinned(), maxForce, maxTorque });
    world.createJoint({ type: "motor", ...pair(), maxForce, maxTorque });
    const { bodyB: body, anchor: target } = pinned();
    world.createJoint({ type: "mouse", body, target, maxForce });
    const first = pinned();
    const jointA = world.createJoint({ type: "revolute", ...first });
    const second = { bodyA: copy % 2 ? first.bodyA : bodyAt(8 * column - 8, 3), bodyB: bodyAt(8 * column - 7, 3) };
    const jointB = world.createJoint({ type: "prismatic", ...pinned(second), axis });
    world.createJoint({ type: "gear", jointA, jointB, ratio: random(-2, 2) });
  }
}

/** A dynamic hub, hinged to the ground, from which `spokes` weights of 1 kg hang on rods. */
export function addHub(world: World, spokes: number) {
  const ground = world.createBody({ type: "static" });
  const hub = world.createBody({ shape: box(spokes / 2, 0.5), mass: spokes });
  const axle = world.createJoint({ type: "weld", bodyA: ground, bodyB: hub });
  const rods = Array.from({ length: spokes }, (_, i) => {
    const x = (i - (spokes - 1) / 2) / 2;
    const bodyB = world.createBody({ shape: circle(0.2), position: at(x, -2), mass: 1 });
    return world.createJoint({ type: "distance", bodyA: hub, bodyB, anchorA: at(x, 0) });
  });
  return { hub, axle, rods };
}

/** Discs of 0.4 m on a grid of 1 m, each hinged to its neighbours, hung from six in the middle of the top row. */
export function addNet(world: World, size: number): void {
  const shape = circle(0.4);
  const nodes = Array.from({ length: size * size }, (_, i) => {
    const [column, row] = [i % size, Math.floor(i / size)];
    const isHeld = row === 0 && Math.abs(column - (size - 1) / 2) < 3;
    return world.createBody({
      type: isHeld ? "static" : "dynamic",
      shape,
      position: at(column - (size - 1) / 2, -row),
      filter: { group: -1 },
    });
  });
  nodes.forEach((bodyB, i) => {
    const { x, y } = bodyB.position;
    if (i >= size) world.createJoint({ type: "revolute", bodyA: nodes[i - size], bodyB, anchor: at(x, y + 0.5) });
    if (i % size > 0) world.createJoint({ type: "revolute", bodyA: nodes[i - 1], bodyB, anchor: at(x - 0.5, y) });
  });
}

/** What `build` makes of an empty world, as plain data. It must use hinges alone, and turn no body. */
function record(name: string, height: number, middle: number, build: (world: World) => unknown): Scene {
  const world = createCpuWorld();
  build(world);
  const props = Array.from(world.bodies, ({ type, fixtures, position, linearVelocity, angularVelocity }): Prop => {
    return {
      type,
      shapes: fixtures.map(({ shape }) => shape),
      position,
      linearVelocity,
      angularVelocity,
      group: fixtures[0].filter.group,
    };
  });
  const hinges = Array.from(
    world.joints as Iterable<Joint<"revolute">>,
    ({ bodyA, bodyB, localAnchorA, localAnchorB, limit, motor }): Hinge => {
      return { a: bodyA.index, b: bodyB.index, anchorA: localAnchorA, anchorB: localAnchorB, limit, motor };
    },
  );
  const placed = ({ x, y, angle }: Sample, local: Hinge["anchorA"]): number[] => [
    x + Math.cos(angle) * local.x - Math.sin(angle) * local.y,
    y + Math.sin(angle) * local.x + Math.cos(angle) * local.y,
  ];
  const measure: Scene["measure"] = (_crowd, poses) => ({
    jointGap: hinges.reduce((widest, { a, b, anchorA, anchorB }) => {
      const [[ax, ay], [bx, by]] = [placed(poses[a], anchorA), placed(poses[b], anchorB)];
      return Math.max(widest, Math.hypot(bx - ax, by - ay));
    }, 0),
  });
  return { ...EMPTY, name, props, hinges, camera: { center: at(0, middle), height }, measure };
}

export const net = (size: number): Scene =>
  record(`net-${size}`, 1.6 * size, -0.7 * size, (world) => addNet(world, size));
export const ragdollRain = (count: number): Scene =>
  record(`ragdolls-${count}`, 2 * Math.sqrt(count) + 4, 0.7 * Math.sqrt(count), (world) =>
    addRagdollRain(world, count),
  );
