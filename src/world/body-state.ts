import { BODY_COLUMNS, BodyField, BodyInfo } from "../../model/body-columns.ts";
import { AWAKE, DYNAMIC, STATIC } from "../../model/constants.ts";
import { angleOf, rotationOf } from "../../model/math/trig.ts";
import type { BodyType, Fixture } from "../api/bodies.ts";
import type { WorldView } from "../events/world-view.ts";
import { real, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { frozenVec2, type Vec2 } from "../input/vec2.ts";
import type { JointStore } from "../joints/joint-store.ts";
import type { BodyStore } from "../stores/body-store.ts";
import { defineOptions, type OptionsOf } from "../stores/column-options.ts";
import { bodyChecks } from "../stores/option-checks.ts";
import type { WorldGuard } from "../stores/world-guard.ts";

/** A body's values as they were when it was destroyed. */
export interface BodyRemains {
  readonly row: Float64Array;
  readonly info: Float64Array;
  readonly awake: boolean;
  readonly syncedStep: number;
  readonly label: string;
  readonly userData: unknown;
  readonly fixtures: readonly Fixture[];
}

/** What a body's properties read and write. */
interface BodyWorld extends WorldGuard, WorldView {
  readonly joints: JointStore;
}

// oxlint-disable-next-line no-unsafe-declaration-merging -- the accessors are defined from the columns, below
export interface BodyState extends Omit<OptionsOf<typeof BODY_COLUMNS>, "enabled" | "bullet" | "space"> {}

/** The properties of a body's handle: each option, to read and write. */
// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- `defineOptions` adds the interface's members.
export class BodyState {
  static {
    defineOptions(
      this.prototype,
      BODY_COLUMNS,
      (body, field) => body.#field(field),
      (body, key, value) =>
        body.store(key).setProperty(body.index, BODY_COLUMNS[key].field, Number(bodyChecks[key](value, `body.${key}`))),
    );
  }

  readonly id: number;
  readonly index: number;
  readonly #registry: BodyWorld;
  #remains: BodyRemains | undefined;
  /** Its fixtures, as of a revision of their store. */
  #fixtures: readonly Fixture[] | undefined;
  #listedAt = -1;

  constructor(registry: BodyWorld, slot: number, remains?: BodyRemains) {
    this.#remains = remains;
    this.#registry = registry;
    this.index = slot;
    this.id = this.#field(BodyField.Id);
  }

  get destroyed(): boolean {
    return this.#remains !== undefined || this.#registry.isDestroyed;
  }

  get syncedStep(): number {
    return this.#remains?.syncedStep ?? this.#registry.backend.syncedStepOf(this.index);
  }

  get type(): BodyType {
    const type = this.#field(BodyField.Type);
    return type === DYNAMIC ? "dynamic" : type === STATIC ? "static" : "kinematic";
  }

  set type(value: BodyType) {
    const store = this.store("type");
    if (bodyChecks.type(value, "body.type") === this.type) return;
    this.#registry.joints.around(this.index, () => store.setType(this.index, value));
  }

  get position(): Vec2 {
    return this.#vector(BodyField.X);
  }

  set position(value: Vec2) {
    this.store("position").setPosition(this.index, vector(value, "body.position"));
  }

  get angle(): number {
    const { x: cos, y: sin } = this.rotation;
    const written = this.#info(BodyInfo.WrittenAngle);
    const { x, y } = rotationOf(written);
    return x === cos && y === sin && written > -Math.PI && written <= Math.PI ? written : angleOf(cos, sin);
  }

  set angle(value: number) {
    this.store("angle").setAngle(this.index, real(value, "body.angle"));
  }

  get linearVelocity(): Vec2 {
    return this.#vector(BodyField.VelocityX);
  }

  set linearVelocity(value: Vec2) {
    this.store("linearVelocity").setVelocity(this.index, vector(value, "body.linearVelocity"), undefined);
  }

  get angularVelocity(): number {
    return this.#field(BodyField.Spin);
  }

  set angularVelocity(value: number) {
    this.store("angularVelocity").setVelocity(this.index, undefined, real(value, "body.angularVelocity"));
  }

  get awake(): boolean {
    return this.#remains?.awake ?? this.#registry.model.activity.islands[this.index] === AWAKE;
  }

  set awake(value: boolean) {
    this.store("awake").setAwake(this.index, bodyChecks.awake(value, "body.awake"));
  }

  get enabled(): boolean {
    return this.#field(BodyField.Enabled) === 1;
  }

  set enabled(value: boolean) {
    const store = this.store("enabled");
    if (bodyChecks.enabled(value, "body.enabled") === this.enabled) return;
    this.#registry.joints.around(this.index, () => store.setEnabled(this.index, value));
  }

  get fixedRotation(): boolean {
    return this.#info(BodyInfo.FixedRotation) === 1;
  }

  set fixedRotation(value: boolean) {
    this.store("fixedRotation").setFixedRotation(this.index, bodyChecks.fixedRotation(value, "body.fixedRotation"));
  }

  get bullet(): boolean {
    return this.#field(BodyField.Bullet) === 1;
  }

  set bullet(value: boolean) {
    this.store("bullet").setBullet(this.index, bodyChecks.bullet(value, "body.bullet"));
  }

  get space(): number {
    return this.#field(BodyField.Space);
  }

  set space(value: number) {
    this.store("space").setSpace(this.index, bodyChecks.space(value, "body.space"));
  }

  get mass(): number {
    return this.#info(BodyInfo.Mass);
  }

  set mass(value: number) {
    this.store("mass").setMassData(this.index, { mass: bodyChecks.mass(value, "body.mass") });
  }

  get inertia(): number {
    return this.#info(BodyInfo.Inertia);
  }

  set inertia(value: number) {
    this.store("inertia").setMassData(this.index, { inertia: bodyChecks.inertia(value, "body.inertia") });
  }

  get label(): string {
    return this.#remains ? this.#remains.label : (this.#registry.bodies.labels[this.index] ?? "");
  }

  set label(value: string) {
    this.store("label").name(this.index, bodyChecks.label(value, "body.label"), this.userData);
  }

  get userData(): unknown {
    return this.#remains ? this.#remains.userData : this.#registry.bodies.userData[this.index];
  }

  set userData(value: unknown) {
    const store = this.store("userData");
    store.name(this.index, store.labels[this.index], value);
  }

  get localCenter(): Vec2 {
    return this.#vector(BodyField.CenterX);
  }

  get fixtures(): readonly Fixture[] {
    const registry = this.#registry;
    if (this.#remains) return this.#remains.fixtures;
    // A loop may ask for the list once for each fixture.
    if (this.#listedAt !== registry.fixtures.revision)
      this.#fixtures = Object.freeze(registry.fixtures.ofBody(this.index).map((slot) => registry.fixture(slot)));
    this.#listedAt = registry.fixtures.revision;
    return this.#fixtures!;
  }

  /** For a snapshot. */
  get remains(): BodyRemains | undefined {
    return this.#remains;
  }

  /** For the registry: keeps the body's last values, since its slot is about to be freed. */
  retire(): void {
    const { model, bodies } = this.#registry;
    const { index, awake, syncedStep, label, userData, fixtures } = this;
    const row = model.bodies.rowsFor(index).slice(index * BodyField.Stride, (index + 1) * BodyField.Stride);
    const info = bodies.info.slice(index * BodyInfo.Stride, (index + 1) * BodyInfo.Stride);
    this.#remains = { row, info, awake, syncedStep, label, userData, fixtures };
  }

  /** For a rewind, which has put the body back in its slot, or else gives the remains that it had. */
  revive(remains?: BodyRemains): void {
    this.#remains = remains;
  }

  /** As (cos, sin). */
  protected get rotation(): Vec2 {
    return this.#vector(BodyField.Cos);
  }

  /** The store to write to, if the body may be written. */
  protected store(member: string): BodyStore {
    this.assertAlive(member);
    if (this.#registry.isLocked) this.#registry.assertOpen(`body.${member}`);
    return this.#registry.bodies;
  }

  protected assertAlive(member: string): void {
    if (!this.destroyed) return;
    throw new ScreeError("destroyed", `body.${member}: body ${this.id} is destroyed. Check body.destroyed first.`);
  }

  #field(field: number): number {
    if (this.#remains) return this.#remains.row[field];
    return this.#registry.model.bodies.rowsFor(this.index)[this.index * BodyField.Stride + field];
  }

  #vector(xField: BodyField): Vec2 {
    return frozenVec2(this.#field(xField), this.#field(xField + 1));
  }

  #info(field: BodyInfo): number {
    if (this.#remains) return this.#remains.info[field];
    return this.#registry.bodies.info[this.index * BodyInfo.Stride + field];
  }
}
