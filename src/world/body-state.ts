import { AWAKE, DYNAMIC, STATIC } from "../../cpu-reference/constants.ts";
import { angleOf, rotationOf } from "../../cpu-reference/math/trig.ts";
import { BodyField } from "../../cpu-reference/model/fields.ts";
import { ScreeError } from "../error.ts";
import { real, vector } from "../input/checks.ts";
import { frozenVec2, type Vec2 } from "../vec2.ts";
import type { BodyType, Fixture } from "./body-api.ts";
import { BodyInfo, type BodyStore } from "./body-store.ts";
import { bodyChecks } from "./option-checks.ts";
import type { Registry } from "./registry.ts";

/** A body's values as they were when it was destroyed. */
export interface BodyRemains {
  readonly row: Float64Array;
  readonly info: Float64Array;
  readonly awake: boolean;
  readonly label: string;
  readonly userData: unknown;
  readonly fixtures: readonly Fixture[];
}

/** The properties of a body's handle: each option, to read and write. */
export class BodyState {
  readonly id: number;
  readonly index: number;
  readonly #registry: Registry;
  #remains: BodyRemains | undefined;
  /** Its fixtures, as of a revision of their store. */
  #fixtures: readonly Fixture[] | undefined;
  #listedAt = -1;

  constructor(registry: Registry, slot: number, remains?: BodyRemains) {
    this.#remains = remains;
    this.#registry = registry;
    this.index = slot;
    this.id = this.#field(BodyField.Id);
  }

  get destroyed(): boolean {
    return this.#remains !== undefined || this.#registry.isDestroyed;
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

  get linearDamping(): number {
    return this.#field(BodyField.LinearDamping);
  }

  set linearDamping(value: number) {
    this.#setProperty("linearDamping", BodyField.LinearDamping, value);
  }

  get angularDamping(): number {
    return this.#field(BodyField.AngularDamping);
  }

  set angularDamping(value: number) {
    this.#setProperty("angularDamping", BodyField.AngularDamping, value);
  }

  get gravityScale(): number {
    return this.#field(BodyField.GravityScale);
  }

  set gravityScale(value: number) {
    this.#setProperty("gravityScale", BodyField.GravityScale, value);
  }

  get timeScale(): number {
    return this.#field(BodyField.TimeScale);
  }

  set timeScale(value: number) {
    this.#setProperty("timeScale", BodyField.TimeScale, value);
  }

  get allowSleep(): boolean {
    return this.#field(BodyField.MaySleep) === 1;
  }

  set allowSleep(value: boolean) {
    this.#setProperty("allowSleep", BodyField.MaySleep, value);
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
    return this.#remains ? this.#remains.label : this.#registry.bodies.labels[this.index];
  }

  set label(value: string) {
    this.store("label").labels[this.index] = bodyChecks.label(value, "body.label");
  }

  get userData(): unknown {
    return this.#remains ? this.#remains.userData : this.#registry.bodies.userData[this.index];
  }

  set userData(value: unknown) {
    this.store("userData").userData[this.index] = value;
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
    const { index, awake, label, userData, fixtures } = this;
    const row = model.bodies.rows.slice(index * BodyField.Stride, (index + 1) * BodyField.Stride);
    const info = bodies.info.slice(index * BodyInfo.Stride, (index + 1) * BodyInfo.Stride);
    this.#remains = { row, info, awake, label, userData, fixtures };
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
    return this.#registry.model.bodies.rows[this.index * BodyField.Stride + field];
  }

  #vector(xField: BodyField): Vec2 {
    return frozenVec2(this.#field(xField), this.#field(xField + 1));
  }

  #info(field: BodyInfo): number {
    if (this.#remains) return this.#remains.info[field];
    return this.#registry.bodies.info[this.index * BodyInfo.Stride + field];
  }

  #setProperty(name: keyof typeof bodyChecks, field: BodyField, value: unknown): void {
    this.store(name).setProperty(this.index, field, Number(bodyChecks[name](value, `body.${name}`)));
  }
}
