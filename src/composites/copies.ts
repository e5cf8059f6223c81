import { BodyField } from "../../model/body-columns.ts";
import { HAS_MOTOR, LABEL_LIMIT } from "../../model/constants.ts";
import { JointField } from "../../model/joint-columns.ts";
import type { Body } from "../api/bodies.ts";
import type { Composite, Copies, Observation } from "../api/composites.ts";
import type { CopiesDriver } from "../backend/copies.ts";
import { invalid, isList, real, wholeBetween } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies } from "../input/proxies.ts";
import type { JointRecord } from "../joints/joint-store.ts";
import type { CopiesState } from "../state/handle-states.ts";
import type { Keeper } from "../state/saved-handles.ts";
import { checkEach } from "../stores/attribute-checks.ts";
import type { Registry } from "../world/registry.ts";
import { type Composites, Nesting } from "./nesting.ts";
import { observeOnHost } from "./observe.ts";
import { BodyTemplate, JointTemplate } from "./template.ts";

const NO_ID = 0xffffffff;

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
  /** It is empty after a restore to before the copies were made, since their spaces are given out again. */
  #spaces: Uint32Array;
  #driver: CopiesDriver | undefined;
  /** These three go copy by copy. */
  readonly #bodies: Body[];
  readonly #joints: JointRecord[];
  #motors: readonly JointRecord[] = [];
  #isDestroyed = false;
  #wasLetGo = false;
  readonly #keeper: Keeper<CopiesState>;

  constructor(registry: Registry, composite: Composite, count: number, composites: Composites) {
    const bodies = (this.#bodies = [...composite.bodies]);
    const joints = (this.#joints = composite.joints.map(({ id }) => registry.joints.live.get(id)!));
    this.count = count;
    this.#registry = registry;
    this.#bodyTemplates = bodies.map((body) => new BodyTemplate(registry, body));
    this.#jointTemplates = joints.map((joint) => new JointTemplate(registry, joint));
    this.#bodyOrder = byAge(bodies);
    this.#jointOrder = byAge(joints);
    this.#places = new Map([bodies, joints].flatMap((list) => list.map((member, i) => [member, i] as const)));
    this.#nesting = new Nesting(composite, composites, (copy) => ({
      bodies: bodies.slice(copy * this.#bodyOrder.length, (copy + 1) * this.#bodyOrder.length),
      joints: this.#jointsOf(copy).map(({ handle }) => handle),
    }));
    this.#reserve("replicate", Array(bodies.length).fill(count - 1), (count - 1) * joints.length);
    this.#spaces = takeSpaces(registry, count);
    for (let copy = 0; copy < count; copy++) this.#restart(copy);
    this.#listMembers();
    this.#keeper = {
      id: registry.saved.copies.takeId(),
      handle: this,
      save: () => ({
        spaces: [...this.#spaces],
        bodies: this.#bodies.map(({ id, destroyed }) => (destroyed ? 0 : id)),
        joints: this.#joints.map(({ id, remains }) => (remains ? 0 : id)),
        nests: this.#nesting.save(),
      }),
      load: (state) => this.#load(state),
      letGo: () => (this.#wasLetGo = true),
    };
    registry.saved.copies.keep(this.#keeper);
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    const { isDestroyed, saved } = this.#registry;
    return isDestroyed || (!saved.copies.claim(this.#keeper) && this.#isDestroyed);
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
    this.#assertOpen("setMotorSpeeds");
    const [driver, motors] = [this.#driver, this.#motors];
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
        ? Array(this.count).keys()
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
    if (this.#spaces.length === 0) this.#spaces = takeSpaces(this.#registry, this.count);
    for (const copy of chosen) this.#restart(copy);
    if (hasLosses) this.#listMembers();
    this.#driver?.refresh();
  }

  destroy(): void {
    if (this.destroyed) return;
    this.#assertOpen("destroy");
    const registry = this.#registry;
    this.#isDestroyed = true;
    this.#wasLetGo = false;
    registry.saved.copies.remove(this.#keeper);
    this.#driver?.destroy();
    this.#driver = undefined;
    for (const record of this.#joints.toReversed()) if (!record.remains) registry.joints.destroy(record);
    for (const body of this.#bodies.toReversed()) if (!body.destroyed) registry.destroyBody(body.index);
    this.#nesting.destroy();
    registry.handlers.flush();
  }

  /** A member that is lost keeps the destroyed handle that it has. A state of other copies, from another world, changes nothing. */
  #load(state: CopiesState | undefined): void {
    const registry = this.#registry;
    this.#isDestroyed = !state && !this.#wasLetGo;
    if (state?.bodies.length === this.#bodies.length && state.joints.length === this.#joints.length) {
      state.bodies.forEach((id, i) => (this.#bodies[i] = registry.findBody(id) ?? this.#bodies[i]));
      state.joints.forEach((id, i) => {
        // In another world's snapshot, the id may be that of any joint.
        const joint = registry.joints.live.get(id);
        if (joint?.type === this.#joints[i].type) this.#joints[i] = joint;
      });
      const areOwn = state.spaces.length === this.count && state.spaces.every((space) => space <= registry.lastSpace);
      this.#spaces = Uint32Array.from(areOwn ? state.spaces : []);
      this.#nesting.load(state.nests.filter(([copy]) => copy < this.count));
    }
    if (state) this.#listMembers();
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
    const [registry, bodies, joints] = [this.#registry, this.#bodies, this.#joints];
    const { live } = registry.joints;
    const [firstBody, firstJoint] = [copy * this.#bodyOrder.length, copy * this.#jointOrder.length];
    const ownOf = <T extends Body | JointRecord>(original: T): T => {
      const place = this.#places.get(original);
      // What lies outside the composite may have come back with a restore, under a new handle.
      if (place === undefined)
        return (("handle" in original ? live.get(original.id) : registry.findBody(original.id)) ?? original) as T;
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
    // A restore leaves the joints beyond its last slot on the device, so a lost one must not go by its id.
    const entryOf = (member: Body | JointRecord): number[] =>
      "slot" in member ? [member.slot, member.remains ? NO_ID : member.id] : [member.index, member.id];
    const listOf = (members: readonly (Body | JointRecord)[]) => Uint32Array.from(members.flatMap(entryOf));
    this.#motors = this.#joints.filter((_, i) => templates[i % templates.length].hasMotor);
    const { backend, joints } = this.#registry;
    const showSpeed = (id: number, speed: number): void => void (joints.live.get(id)!.motorSpeed = speed);
    if (backend.kind === "gpu")
      (this.#driver ??= backend.createCopiesDriver(showSpeed)).members = {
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
      if (island < LABEL_LIMIT) model.activity.setWakeFlag(island, model.tick);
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
    this.#registry.saved.copies.keep(this.#keeper);
  }
}
