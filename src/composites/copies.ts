import { BodyField } from "../../model/body-columns.ts";
import { GONE, HAS_MOTOR } from "../../model/constants.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { Body } from "../api/bodies.ts";
import type { Composite, Copies, Observation } from "../api/composites.ts";
import type { CopiesDriver } from "../backend/copies.ts";
import { invalid, isList, real, wholeBetween } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies } from "../input/proxies.ts";
import type { JointRecord } from "../joints/joint-store.ts";
import { checkEach } from "../stores/attribute-checks.ts";
import type { Registry } from "../world/registry.ts";
import type { Keepsake } from "../world/rollback/keepsakes.ts";
import { type CompositeMaker, Nesting } from "./nesting.ts";
import { observeOnHost } from "./observe.ts";
import { BodyTemplate, JointTemplate } from "./template.ts";

/** The places of a list's items, oldest first. Copies are made in that order, which the motion depends on. */
const byAge = (items: readonly { id: number }[]): number[] =>
  [...items.keys()].sort((a, b) => items[a].id - items[b].id);

/** The next spaces that no body has. */
function takeSpaces(registry: Registry, count: number): Uint32Array {
  const { rows, slotCount } = registry.model.bodies;
  const taken = new Set<number>();
  for (let at = BodyField.Space; at < slotCount * BodyField.Stride; at += BodyField.Stride)
    if (rows[at] > registry.lastSpace) taken.add(rows[at]);
  return Uint32Array.from({ length: count }, () => {
    while (taken.has(++registry.lastSpace));
    return registry.lastSpace;
  });
}

export class CopiesHandle implements Copies {
  readonly count: number;
  readonly #registry: Registry;
  readonly #bodyTemplates: readonly BodyTemplate[];
  readonly #jointTemplates: readonly JointTemplate[];
  readonly #bodyOrder: readonly number[];
  readonly #jointOrder: readonly number[];
  /** The place of each of the composite's bodies and joints in its own list. */
  readonly #places: ReadonlyMap<Body | JointRecord, number>;
  readonly #nesting: Nesting;
  readonly #spaces: Uint32Array;
  readonly #driver: CopiesDriver | undefined;
  /** These three go copy by copy. */
  readonly #bodies: Body[];
  readonly #joints: JointRecord[];
  #motors: readonly JointRecord[] = [];
  #isDestroyed = false;
  readonly #keepsake: Keepsake<[Body[], JointRecord[], () => void]> = {
    save: () => (this.destroyed ? undefined : [[...this.#bodies], [...this.#joints], this.#nesting.checkpoint()]),
    load: (state) => {
      this.#isDestroyed = !state;
      if (!state) return;
      const [bodies, joints, loadNesting] = state;
      bodies.forEach((body, i) => (this.#bodies[i] = body));
      joints.forEach((joint, i) => (this.#joints[i] = joint));
      loadNesting();
      this.#listMembers();
    },
  };

  constructor(registry: Registry, composite: Composite, count: number, makeComposite: CompositeMaker) {
    const { backend } = registry;
    const bodies = (this.#bodies = [...composite.bodies]);
    const joints = (this.#joints = composite.joints.map(({ id }) => registry.joints.live.get(id)!));
    this.count = count;
    this.#registry = registry;
    this.#bodyTemplates = bodies.map((body) => new BodyTemplate(registry, body));
    this.#jointTemplates = joints.map((joint) => new JointTemplate(registry, joint));
    this.#bodyOrder = byAge(bodies);
    this.#jointOrder = byAge(joints);
    this.#places = new Map([bodies, joints].flatMap((list) => list.map((member, i) => [member, i] as const)));
    this.#nesting = new Nesting(composite, makeComposite, (copy) => ({
      bodies: bodies.slice(copy * this.#bodyOrder.length, (copy + 1) * this.#bodyOrder.length),
      joints: this.#jointsOf(copy).map(({ handle }) => handle),
    }));
    this.#reserve("replicate", Array(bodies.length).fill(count - 1), (count - 1) * joints.length);
    this.#spaces = takeSpaces(registry, count);
    const showSpeed = (id: number, speed: number): void => void (registry.joints.live.get(id)!.motorSpeed = speed);
    this.#driver = backend.kind === "gpu" ? backend.createCopiesDriver(showSpeed) : undefined;
    for (let copy = 0; copy < count; copy++) this.#restart(copy);
    this.#listMembers();
    registry.keepsakes.add(this.#keepsake);
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return this.#isDestroyed || this.#registry.isDestroyed;
  }

  get gpu(): Observation<GPUBuffer> | undefined {
    return this.destroyed ? undefined : this.#driver?.buffers;
  }

  at(copy: number): Composite {
    this.#assertAlive("at");
    return this.#nesting.compositeOf(wholeBetween(0, this.count - 1)(copy, "copies.at: copy"));
  }

  setMotorSpeeds(speeds: ArrayLike<number> | GPUBuffer): void {
    const name = "copies.setMotorSpeeds: speeds";
    const [driver, motors] = [this.#driver, this.#motors];
    this.#assertOpen("setMotorSpeeds");
    if (isList(speeds) && speeds.length === motors.length) {
      checkEach(speeds, name, real);
      for (let i = 0; i < motors.length; i++) this.#setMotorSpeed(motors[i], speeds[i]);
    } else if (!driver || typeof (speeds as Partial<GPUBuffer> | undefined)?.usage !== "number") {
      const each = `${motors.length / this.count} for each copy`;
      throw invalid(name, speeds, `a list of ${motors.length} numbers, ${each}, or to a GPU world a GPUBuffer`);
    }
    if (!driver || motors.length === 0) return;
    driver.setMotorSpeeds(isList(speeds) ? Float32Array.from(speeds) : speeds, name);
    this.#registry.model.noteEdit();
  }

  async observe(): Promise<Observation> {
    this.#assertAlive("observe");
    if (!this.#driver) return observeOnHost(this.#registry.model, this.#bodies, this.#joints);
    return (await this.#driver.observe()) ?? this.observe();
  }

  reset(copies?: ArrayLike<number>): void {
    this.#assertOpen("reset");
    const given =
      copies === undefined
        ? this.#spaces.keys()
        : Array.from(checkEach(copies, "copies.reset: copies", wholeBetween(0, this.count - 1)));
    const chosen = Uint32Array.from(new Set(given)).sort();
    const lostBodies = this.#bodyTemplates.map(
      (template, i, { length }) => chosen.filter((copy) => !template.fits(this.#bodies[copy * length + i])).length,
    );
    const lostJoints = chosen.reduce(
      (sum, copy) => sum + this.#jointsOf(copy).filter(({ remains }) => remains).length,
      0,
    );
    const hasLosses = lostJoints > 0 || lostBodies.some(Boolean);
    if (hasLosses) this.#reserve("copies.reset", lostBodies, lostJoints);
    for (const copy of chosen) this.#restart(copy);
    if (hasLosses) this.#listMembers();
    this.#driver?.refresh();
  }

  destroy(): void {
    if (this.destroyed) return;
    this.#assertOpen("destroy");
    const registry = this.#registry;
    this.#isDestroyed = true;
    this.#driver?.destroy();
    for (const record of this.#joints.toReversed()) if (!record.remains) registry.joints.destroy(record);
    for (const body of this.#bodies.toReversed()) if (!body.destroyed) registry.destroyBody(body.index);
    this.#nesting.destroy();
    registry.handlers.flush();
  }

  #jointsOf(copy: number): JointRecord[] {
    const { length } = this.#jointOrder;
    return this.#joints.slice(copy * length, (copy + 1) * length);
  }

  /** Makes room for so many more of each body, and so many joints. */
  #reserve(action: string, bodyCounts: readonly number[], jointCount: number): void {
    const templates = this.#bodyTemplates;
    const sumOf = (size: (template: BodyTemplate) => number): number =>
      templates.reduce((sum, template, i) => sum + bodyCounts[i] * size(template), 0);
    const shapes = templates.flatMap(({ fixtures }) => fixtures.map(({ shape }) => shape));
    const [pieces, vertices] = [sumOf(({ pieceCount }) => pieceCount), sumOf(({ vertexCount }) => vertexCount)];
    this.#registry.reserve(
      action,
      sumOf(() => 1),
      pieces,
      shapes,
      jointCount,
      vertices,
    );
    // The order of slots breaks ties, so each copy takes its own in ascending order.
    const { bodies, colliders, joints } = this.#registry.model;
    for (const { freeSlots } of [bodies, colliders, joints]) freeSlots.sort((a, b) => b - a);
  }

  #restart(copy: number): void {
    const [bodies, joints] = [this.#bodies, this.#joints];
    const [firstBody, firstJoint] = [copy * this.#bodyOrder.length, copy * this.#jointOrder.length];
    const ownOf = <T extends Body | JointRecord>(original: T): T => {
      const place = this.#places.get(original);
      if (place === undefined) return original;
      return ("handle" in original ? joints[firstJoint + place] : bodies[firstBody + place]) as T;
    };
    for (const i of this.#bodyOrder)
      bodies[firstBody + i] = this.#bodyTemplates[i].apply(bodies[firstBody + i], this.#spaces[copy]);
    // The joints take their colours afresh, in the same order each time.
    for (const { remains, slot } of this.#jointsOf(copy)) if (!remains) this.#registry.model.jointGraph.remove(slot);
    for (const i of this.#jointOrder)
      joints[firstJoint + i] = this.#jointTemplates[i].apply(joints[firstJoint + i], ownOf);
    this.#nesting.mend(copy);
  }

  #listMembers(): void {
    const templates = this.#jointTemplates;
    const listOf = (members: readonly (Body | JointRecord)[]) =>
      Uint32Array.from(members.flatMap((member) => ["slot" in member ? member.slot : member.index, member.id]));
    this.#motors = this.#joints.filter((_, i) => templates[i % templates.length].hasMotor);
    if (this.#driver)
      this.#driver.members = {
        bodies: listOf(this.#bodies),
        joints: listOf(this.#joints),
        motors: listOf(this.#motors),
      };
  }

  /** Writes the host's tables. A device does the same to its own. */
  #setMotorSpeed(record: JointRecord, speed: number): void {
    const { model } = this.#registry;
    const { rows } = model.joints;
    const { islands } = model.activity;
    const row = record.slot * JointField.Stride;
    if (record.remains || !(rows[row + JointField.Flags] & HAS_MOTOR) || rows[row + JointField.Speed] === speed) return;
    record.motorSpeed = rows[row + JointField.Speed] = speed;
    for (let side = 0; side < 2; side++) {
      const island = islands[rows[row + JointField.BodyA + side]];
      if (island < GONE) model.activity.setWakeFlag(island, model.tick);
    }
    model.noteEdit();
  }

  #assertAlive(member: string): void {
    if (this.destroyed)
      throw new ScreeError("destroyed", `copies.${member}: the copies are destroyed. Replicate anew.`);
  }

  #assertOpen(member: string): void {
    this.#assertAlive(member);
    this.#registry.assertOpen(`copies.${member}`);
  }
}
