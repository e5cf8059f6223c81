import { EDIT_IN_WORLD, EDIT_MOVE, EDIT_WAKE } from "../../model/constants.ts";
import { angleOf, rotationOf } from "../../model/math/trig.ts";
import { add, length, rotate, scale, subtract } from "../../model/math/vec2.ts";
import type { Body } from "../api/bodies.ts";
import type { Composite, Copies, Member } from "../api/composites.ts";
import type { Joint, JointType } from "../api/joints.ts";
import type { World } from "../api/world.ts";
import type { Aabb } from "../geometry/api.ts";
import { aabbOf } from "../geometry/placed.ts";
import { invalid, positive, real, text, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { nameHandles } from "../input/inspect.ts";
import { options } from "../input/options.ts";
import { allowProxies, unwrap } from "../input/proxies.ts";
import { frozen, type Vec2, ZERO } from "../input/vec2.ts";
import { JointHandle } from "../joints/joint.ts";
import { jointType } from "../joints/kinds.ts";
import { type CompositeState, MemberKind } from "../state/handle-states.ts";
import type { Keeper } from "../state/saved-handles.ts";
import { BodyHandle } from "../world/body.ts";
import type { Registry } from "../world/registry.ts";
import { WorldHandle } from "../world/world.ts";
import { CopiesHandle } from "./copies.ts";
import type { Composites } from "./nesting.ts";

const compositeOptions = options({ label: text, userData: (value: unknown) => value });
const spanOf = ({ anchorA, anchorB }: Joint): number => length(subtract(anchorB, anchorA));

/** Moves the end that a joint has on the world along with its body. */
function moveWorldSide(joint: Joint, turn: Vec2, moved: (point: Vec2) => Vec2): void {
  const anchor = joint.bodyA.toLocalPoint(moved(joint.anchorA));
  const angle = angleOf(turn.x, turn.y);
  if ("localAnchorA" in joint) joint.localAnchorA = anchor;
  if ("localAxis" in joint) joint.localAxis = rotate(turn, joint.localAxis);
  if ("referenceAngle" in joint) joint.referenceAngle += angle;
  if (joint.type === "motor")
    Object.assign(joint, { linearOffset: anchor, angularOffset: joint.angularOffset + angle });
}

class CompositeHandle implements Composite {
  static {
    nameHandles(this, "Composite", ["label", "members", "userData"]);
  }

  readonly #registry: Registry;
  readonly #keeper: Keeper<CompositeState, Composite>;
  #members = new Set<Member>();
  /** The world may let go of one that has no bodies or joints. From then on no rewind can tell when it was made. */
  readonly #own = { label: "", userData: undefined as unknown, isDestroyed: false, wasLetGo: false };

  /** With no id it is a new one, and else it is one that a restore has brought back. */
  constructor(registry: Registry, label: string, userData: unknown, id?: number) {
    const { composites } = registry.saved;
    this.#registry = registry;
    this.#keeper = {
      id: id ?? composites.takeId(),
      handle: this,
      save: () => ({
        label: this.label,
        own: { userData: this.userData },
        members: this.members.map((member) => this.#keyOf(member)),
      }),
      load: (state) => this.#load(state),
      letGo: () => (this.#own.wasLetGo = true),
    };
    Object.assign(this.#own, { label, userData });
    Object.freeze(allowProxies(this));
    composites.keep(this.#keeper);
    registry.replicate ??= (composite, count) =>
      composite instanceof CompositeHandle && composite.#registry === registry
        ? composite.#replicate(count)
        : undefined;
  }

  /** What copies need of composites. */
  static makerFor(registry: Registry): Composites {
    const { composites } = registry.saved;
    const idOf = (composite: Composite): number => (composite as CompositeHandle).#keeper.id;
    return {
      idOf,
      create: (label, userData) => new CompositeHandle(registry, label, userData),
      find: (id, known) =>
        composites.keepers.get(id)?.handle ??
        known.find((composite) => idOf(composite) === id) ??
        (composites.has(id) ? new CompositeHandle(registry, "", undefined, id) : undefined),
    };
  }

  get label(): string {
    return this.#own.label;
  }

  set label(value: string) {
    this.#assertOpen("label");
    this.#own.label = text(value, "composite.label");
  }

  get userData(): unknown {
    return this.#own.userData;
  }

  set userData(value: unknown) {
    this.#assertOpen("userData");
    this.#own.userData = value;
  }

  get destroyed(): boolean {
    const { isDestroyed, saved } = this.#registry;
    return isDestroyed || (!saved.composites.claim(this.#keeper) && this.#own.isDestroyed);
  }

  get members(): readonly Member[] {
    if (this.destroyed && this.#own.isDestroyed) return Object.freeze([]);
    for (const member of this.#members) if (member.destroyed) this.#members.delete(member);
    return Object.freeze([...this.#members]);
  }

  get bodies(): readonly Body[] {
    return Object.freeze(this.#all().filter((member) => member instanceof BodyHandle));
  }

  get joints(): readonly Joint[] {
    return Object.freeze(this.#all().filter((member): member is Joint => member instanceof JointHandle));
  }

  get aabb(): Aabb {
    const corners = this.bodies.flatMap(({ aabb }) => [aabb.min, aabb.max]);
    return aabbOf([{ vertices: corners.length > 0 ? corners : [ZERO], radius: 0 }]);
  }

  get center(): Vec2 {
    const { bodies } = this;
    const total = bodies.reduce((sum, { mass }) => sum + mass, 0);
    if (total === 0) return frozen(scale(add(this.aabb.min, this.aabb.max), 0.5));
    return frozen(bodies.reduce((sum, { worldCenter, mass }) => add(sum, scale(worldCenter, mass / total)), ZERO));
  }

  add(...members: Member[]): void {
    this.#assertOpen("add");
    members.forEach((member, i) => this.#check(unwrap(member), `composite.add: member ${i}`));
    for (const member of members) this.#members.add(unwrap(member));
  }

  remove(...members: Member[]): void {
    this.#assertOpen("remove");
    for (const member of members) this.#members.delete(unwrap(member));
  }

  find(label: string): Member[] {
    text(label, "composite.find: label");
    return this.#all().filter((member) => member.label === label);
  }

  findBody(label: string): Body | undefined {
    text(label, "composite.findBody: label");
    return this.bodies.find((body) => body.label === label);
  }

  findJoint<Type extends JointType>(label: string, type?: Type): Joint<Type> | undefined {
    text(label, "composite.findJoint: label");
    if (type !== undefined) jointType(type, "composite.findJoint: type");
    return this.joints.find((joint) => joint.label === label && joint.type === (type ?? joint.type)) as
      | Joint<Type>
      | undefined;
  }

  translate(offset: Vec2): void {
    this.#assertOpen("translate");
    const shift = vector(offset, "composite.translate: offset");
    this.#move({ x: 1, y: 0 }, shift, (point) => add(point, shift));
  }

  rotate(angle: number, about: Vec2 = this.center): void {
    this.#assertOpen("rotate");
    const turn = rotationOf(real(angle, "composite.rotate: angle"));
    const pivot = vector(about, "composite.rotate: about");
    // The device would take a turn that rounds to none for a shift.
    if (Math.fround(turn.y) !== 0 || turn.x < 0)
      this.#move(turn, pivot, (point) => add(pivot, rotate(turn, subtract(point, pivot))));
  }

  scale(x: number, y: number, about: Vec2 = this.center): void {
    this.#assertOpen("scale");
    const factors = { x: positive(x, "composite.scale: x"), y: positive(y, "composite.scale: y") };
    const pivot = vector(about, "composite.scale: about");
    const spread = (point: Vec2): Vec2 => ({
      x: pivot.x + x * (point.x - pivot.x),
      y: pivot.y + y * (point.y - pivot.y),
    });
    const before = this.joints.map((joint) => ({
      joint,
      a: spread(joint.anchorA),
      b: spread(joint.anchorB),
      span: spanOf(joint),
    }));
    for (const body of this.bodies) {
      const { position } = body;
      body.scale(factors.x, factors.y, position);
      this.#moveBody(body, { x: 1, y: 0 }, subtract(spread(position), position));
    }
    for (const { joint, a, b, span } of before) {
      if ("localAnchorA" in joint) joint.localAnchorA = joint.bodyA.toLocalPoint(a);
      if ("localAnchorB" in joint) joint.localAnchorB = joint.bodyB.toLocalPoint(b);
      const growth = span > 0 ? length(subtract(b, a)) / span : Math.sqrt(x * y);
      if (joint.type === "motor") joint.linearOffset = joint.bodyA.toLocalPoint(a);
      if (joint.type === "distance") joint.length *= growth;
      if (joint.type === "rope") joint.maxLength *= growth;
      if (joint.type === "prismatic") joint.target *= growth;
      if (joint.type !== "revolute" && "limit" in joint && joint.limit) {
        joint.limit = { lower: growth * joint.limit.lower, upper: growth * joint.limit.upper };
      }
    }
    this.#moveWorldPoints(spread, false);
  }

  destroy(): void {
    if (this.destroyed) return;
    this.#assertOpen("destroy");
    const { bodies, joints } = this;
    for (const member of [this, ...this.#all()]) {
      if (!(member instanceof CompositeHandle)) continue;
      Object.assign(member.#own, { isDestroyed: true, wasLetGo: false });
      this.#registry.saved.composites.remove(member.#keeper);
    }
    for (const joint of joints.toReversed()) {
      if (!joint.destroyed) this.#registry.joints.destroy(this.#registry.joints.live.get(joint.id)!);
    }
    for (const { index } of bodies.toReversed()) this.#registry.destroyBody(index);
    this.#registry.handlers.flush();
  }

  #replicate(count: number): Copies {
    const name = "replicate: composite";
    if (this.destroyed) throw new ScreeError("destroyed", `${name} is destroyed.`);
    if (this.bodies.length === 0) throw invalid(name, this, "a composite with a body in it");
    return new CopiesHandle(this.#registry, this, count, CompositeHandle.makerFor(this.#registry));
  }

  #keyOf(member: Member): number {
    if (member instanceof CompositeHandle) return MemberKind.Count * member.#keeper.id + MemberKind.Composite;
    return (
      MemberKind.Count * (member as Body | Joint).id +
      (member instanceof BodyHandle ? MemberKind.Body : MemberKind.Joint)
    );
  }

  #load(state: CompositeState | undefined): void {
    const registry = this.#registry;
    const former = [...this.#members];
    const known = former.filter((member) => member instanceof CompositeHandle);
    const memberOf = (key: number): Member | undefined => {
      const [kind, id] = [key % MemberKind.Count, Math.floor(key / MemberKind.Count)];
      if (kind === MemberKind.Body) return registry.findBody(id);
      if (kind === MemberKind.Joint) return registry.joints.live.get(id)?.handle;
      return CompositeHandle.makerFor(registry).find(id, known);
    };
    if (state) Object.assign(this.#own, { label: state.label }, state.own);
    this.#own.isDestroyed = !state && !this.#own.wasLetGo;
    const members = state?.members.map(memberOf).filter((member) => member !== undefined) ?? [];
    if (members.length !== former.length || members.some((member, i) => member !== former[i]))
      this.#members = new Set(members);
  }

  /** Its members at any depth, each once. */
  #all(): Member[] {
    const found = new Set(this.members);
    for (const member of found)
      if (member instanceof CompositeHandle) for (const inner of member.members) found.add(inner);
    return [...found];
  }

  #check(member: unknown, name: string): void {
    const registry = this.#registry;
    if ((member as Partial<Member> | undefined)?.destroyed === true)
      throw new ScreeError("destroyed", `${name} is destroyed.`);
    if (member instanceof BodyHandle) return void registry.slotOf(member, name);
    if (member instanceof JointHandle) return void registry.joints.recordOf(member, name);
    if (!(member instanceof CompositeHandle) || member.#registry !== registry) {
      throw invalid(name, member, "a body, joint or composite of this world");
    }
    if (member === this || member.#all().includes(this))
      throw invalid(name, member, "a composite that does not hold this one");
  }

  #assertOpen(member: string): void {
    this.#registry.assertOpen(`composite.${member}`);
    if (this.destroyed)
      throw new ScreeError("destroyed", `composite.${member}: the composite is destroyed. Create a new one.`);
    this.#registry.saved.composites.keep(this.#keeper);
  }

  #move(turn: Vec2, point: Vec2, moved: (point: Vec2) => Vec2): void {
    for (const body of this.bodies) this.#moveBody(body, turn, point);
    for (const joint of this.joints)
      if (joint.bodyA.id === this.#registry.bodies.groundId) moveWorldSide(joint, turn, moved);
    this.#moveWorldPoints(moved, true);
  }

  #moveBody({ index }: Body, turn: Vec2, point: Vec2): void {
    this.#registry.bodies.edit(index, EDIT_WAKE | EDIT_MOVE | EDIT_IN_WORLD, { vector: turn, point, angular: 0 });
  }

  #moveWorldPoints(moved: (point: Vec2) => Vec2, keepsLength: boolean): void {
    for (const joint of this.joints) {
      if (joint.type === "mouse") joint.target = moved(joint.target);
      if (joint.type !== "pulley") continue;
      const total = joint.length;
      joint.groundAnchorA = moved(joint.groundAnchorA);
      joint.groundAnchorB = moved(joint.groundAnchorB);
      if (keepsLength) joint.length = total;
    }
  }
}

/** An empty composite. */
export function createComposite(world: World, settings?: { label?: string; userData?: unknown }): Composite {
  const registry = WorldHandle.registryOf(world, "createComposite: world");
  registry.assertOpen("createComposite");
  const { label = "", userData } = compositeOptions(settings, "createComposite: options");
  return new CompositeHandle(registry, label, userData);
}
