import type { Joint } from "scree2d";
import type { Camera } from "scree2d/render";
import { blend, SUNSET } from "../stage/demo.ts";
import type { Pane } from "./pane.ts";

/** Two panes of one scene. What a hand does to either, it does to both. */
export class Twins {
  /** For each mouse joint that a pointer holds, its copy in the other world. */
  private readonly copies = new Map<Joint<"mouse">, Joint<"mouse">>();
  private camera: Camera | undefined;

  constructor(private readonly panes: readonly Pane[]) {}

  /** To be called before the worlds step. */
  shareInput(): void {
    const { panes, copies } = this;
    const cameras = panes.map(({ renderer }) => renderer.camera);
    this.camera = cameras.find((camera) => JSON.stringify(camera) !== JSON.stringify(this.camera)) ?? this.camera;
    panes.forEach(({ renderer }, i) => {
      renderer.camera = this.camera!;
      const { world } = panes[1 - i];
      for (const joint of renderer.dragged.flatMap(({ joints }) => joints)) {
        if (joint.type !== "mouse" || copies.has(joint) || [...copies.values()].includes(joint)) continue;
        const { body, target, localAnchorB } = joint;
        copies.set(joint, world.createJoint({ type: "mouse", body: world.bodyAt(body.index)!, target, localAnchorB }));
      }
    });
    for (const [joint, copy] of copies) {
      if (!joint.destroyed) copy.target = joint.target;
      else if (copies.delete(joint)) copy.destroy();
    }
  }

  /** Brings both to one step, colours each body by how far it is from its twin, and sums that up. */
  async compare(): Promise<string> {
    const [first, second] = this.panes;
    while (second.world.stepCount < first.world.stepCount) second.world.step();
    await first.world.sync();
    const [a, b] = [first.world.transforms, second.world.transforms];
    const gaps = Array.from({ length: a.length / 4 }, (_, i) =>
      Math.hypot(a[4 * i] - b[4 * i], a[4 * i + 1] - b[4 * i + 1]),
    );
    const colors = gaps.map((gap, i) => (i === 0 ? -1 : blend(SUNSET, (Math.log10(gap) + 6) / 5)));
    for (const { renderer } of this.panes) renderer.setColors(colors);
    gaps.sort((x, y) => x - y);
    const [median, worst] = [gaps[gaps.length >> 1], gaps.at(-1)!].map((gap) => Number((1000 * gap).toPrecision(2)));
    return `Twins are ${median} mm apart in the median, and ${worst} mm at most`;
  }
}
