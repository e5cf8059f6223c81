import { box, createCar, createChain, createPyramid, polygon } from "scree2d";
import { grid } from "../../scenes/scene.ts";
import { at, type Demo } from "../stage/demo.ts";

const GORGE = { from: 70, to: 84 };
const END = 300;
/** Past this tilt the car rights itself, as an arcade game's does, rad. */
const FREE_TILT = 0.4;
/** A car that is beached on crates for this many steps hops off. */
const MOST_STALLED = 30;

export const car: Demo = {
  title: "Car",
  hint: "Left and right drive, over the hills and the bridge. Left alone, it drives itself.",
  keys: ["left", "right"],
  setUp({ world, renderer, steering, report }) {
    const heightAt = (x: number): number =>
      Math.min(1, Math.max(0, x - 6) / 20) * (1.6 * Math.sin(x / 6) + 0.5 * Math.sin(x / 2.3));
    const land = (from: number, to: number) => {
      const surface = grid(2 * (to - from) + 1, 1, (i) => at(from + i / 2, heightAt(from + i / 2)));
      return world.createBody({
        type: "static",
        shape: polygon([...surface, at(to, -14), at(from, -14)]),
        friction: 1,
      });
    };
    const [near, far] = [land(-30, GORGE.from), land(GORGE.to, END)];
    for (const x of [-30, END]) near.createFixture({ shape: box(1, 30, { center: at(x, 0) }) });
    renderer.setColors(0x3f6b57, [near.index, far.index]);
    const [from, to] = [GORGE.from, GORGE.to].map((x) => at(x, heightAt(x) - 0.15));
    createChain(world, { from, to, links: 16, thickness: 0.3, fromBody: near, toBody: far, density: 4, friction: 1 });
    for (const x of [12, 47, 122, 198])
      createPyramid(world, { position: at(x, heightAt(x) + 0.5), rows: 4, shape: box(0.5, 0.5), density: 0.1 });

    const vehicle = createCar(world, { position: at(0, 0), width: 3.4, wheelRadius: 0.55, friction: 1 });
    const [chassis] = vehicle.bodies;
    chassis.createFixture({ shape: polygon([at(-1.1, 0.3), at(0.9, 0.3), at(0.4, 0.9), at(-0.8, 0.9)]), density: 0.1 });
    renderer.setColors(
      [0xe0607e, 0xc9d1de, 0xc9d1de],
      vehicle.bodies.map(({ index }) => index),
    );
    let isDriven = false;
    let stalled = 0;
    world.on("beforeStep", () => {
      isDriven ||= steering().x !== 0;
      const throttle = isDriven ? steering().x : 0.6;
      for (const axle of vehicle.joints)
        if (axle.type === "wheel") axle.motor = { speed: -25 * throttle, maxTorque: throttle ? 9 : 1 };
      stalled = throttle && chassis.speed < 0.3 ? stalled + 1 : 0;
      if (stalled > MOST_STALLED) {
        for (const part of vehicle.bodies) part.linearVelocity = at(3 * Math.sign(throttle), 4);
        stalled = 0;
      }
      const tilt = chassis.angle;
      const excess = tilt - Math.max(-FREE_TILT, Math.min(tilt, FREE_TILT));
      chassis.applyTorque(-chassis.mass * (40 * excess + 5 * chassis.angularVelocity));
      const { center } = renderer.camera;
      const { x, y } = chassis.position;
      renderer.camera = { center: at(center.x + 0.1 * (x + 3 - center.x), center.y + 0.05 * (y + 2 - center.y)) };
      report(`${(3.6 * chassis.speed).toFixed(0)} km/h`);
    });
    return { min: at(-9, -4), max: at(15, 9) };
  },
};
