import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import {
  COLOR_MIXING,
  PARTICLE_SENSED,
  PUT_BOND_ROW,
  PUT_COLOR,
  PUT_POSITION,
  PUT_VELOCITY,
} from "../../model/particles/constants.ts";
import {
  type Fluid,
  type FluidPlan,
  PARTICLE_COLUMNS,
  ParticleField,
  type Splash,
  type StepInput,
} from "../../model/particles/fluid.ts";
import type { Passes } from "../../model/step-plan.ts";
import structs from "../../shaders/particles/edit.wgsl?structs";
import splashStructs from "../../shaders/particles/splash.wgsl?structs";
import type { Aabb } from "../geometry/api.ts";
import { BindGroups } from "../gpu/bind-groups.ts";
import { BufferSet, stridesOf } from "../gpu/buffer-set.ts";
import { type DeviceTable, editWork } from "../gpu/device-table.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { layoutOf, structPacker, type Words } from "../gpu/layout.ts";
import type { Frame } from "../snapshot/item.ts";
import type { GpuFrame } from "../world/plugin.ts";
import type { ParticleGpu } from "./api.ts";
import type { Driver, Drivers, FluidCopy } from "./driver.ts";
import { bondTableOf } from "./gpu-bonds.ts";
import { captureFluid } from "./gpu-capture.ts";
import { findParticles } from "./gpu-find.ts";
import { type BoundKernels, BUFFERS, CORE_KERNELS, type FluidBuffers, KERNELS } from "./gpu-kernels.ts";
import { FluidPainter } from "./gpu-painter.ts";
import { fluidPasses } from "./gpu-step.ts";
import { DeviceTies } from "./gpu-ties.ts";

const EDIT = layoutOf(structs, "ParticleEdit", ["parts", "bondRow", "position", "residual", "velocity"]);
const PARTICLE = layoutOf(structs, "Particle", ["position", "residual", "velocity", "flags"]);
const EXTRA = layoutOf(structs, "ParticleExtra", ["color", "fixture", "strain", "creep"]);
const SENSE = layoutOf(structs, "Sense", ["sensor"]);
const packSplash = structPacker(splashStructs, "Splash");
/** Position and velocity are the first fields of a row. */
const MOTION_FIELDS = 4;

const residualOf = (value: number): number => value - Math.fround(value);

/** The host side of a particle system on the GPU. */
class GpuDriver implements Driver {
  private readonly buffers: FluidBuffers;
  private readonly bindGroups: BindGroups;
  private readonly kernels: BoundKernels;
  private readonly particles: DeviceTable;
  /** The rows of bonds as the host has them. They go up until there are `ties`. */
  private readonly bonds: DeviceTable;
  private ties: DeviceTies | undefined;
  /** What was added to each slot's position and velocity since its last edit went up. */
  private additions = new Float64Array(0);
  /** Colours are read back only once one can have changed. */
  private hasMixers = false;
  /** Whether a particle may be marked as at a sensor. One more step's pass clears the marks. */
  private hasSensed = false;
  private painter: FluidPainter | undefined;

  constructor(
    private readonly model: Model,
    private readonly backend: GpuBackend,
    private readonly fluid: Fluid,
  ) {
    const { device, dispatcher, errors, stall } = backend.channel;
    const buffers = (this.buffers = new BufferSet(device, BUFFERS, stridesOf(KERNELS), errors, stall));
    const bindGroups = (this.bindGroups = new BindGroups(device, dispatcher.arguments, [
      buffers,
      backend.channel.buffers,
    ]));
    const bound = Object.entries(KERNELS).map(([name, shader]) => [name, { shader, bindGroups }]);
    const { position, velocity, color, flags, fixture, strain, creep, sensor } = PARTICLE_COLUMNS;
    this.kernels = Object.fromEntries(bound) as BoundKernels;
    this.particles = backend.tables.add(buffers, {
      host: fluid.particles,
      columns: PARTICLE_COLUMNS,
      structs,
      edit: "ParticleEdit",
      buffer: "particleEdits",
      kernel: this.kernels.edit,
      finishEdit: (words, at, slot, parts) => this.finishEdit(words, at, slot, parts),
      mirrored: [
        {
          column: position,
          buffer: "particles",
          offset: PARTICLE.residual,
          edits: PUT_POSITION,
          point: { base: PARTICLE.position },
        },
        { column: velocity, buffer: "particles", offset: PARTICLE.velocity, edits: PUT_VELOCITY },
        { column: color, buffer: "extras", offset: EXTRA.color, edits: PUT_COLOR, isWanted: () => this.hasMixers },
        { column: flags, buffer: "particles", offset: PARTICLE.flags, edits: 0, isWanted: () => false },
        { column: fixture, buffer: "extras", offset: EXTRA.fixture, edits: 0, isWanted: () => false },
        { column: strain, buffer: "extras", offset: EXTRA.strain, edits: 0, isWanted: () => false },
        { column: creep, buffer: "extras", offset: EXTRA.creep, edits: 0, isWanted: () => false },
        { column: sensor, buffer: "senses", offset: SENSE.sensor, edits: 0, isWanted: () => false },
      ],
      onRead: () => fluid.revision++,
    });
    const bondTable = bondTableOf(fluid, this.kernels.editBonds, (row) => row);
    this.bonds = backend.tables.add(buffers, bondTable);
  }

  get gpu(): ParticleGpu {
    this.backend.tables.flush();
    return Object.freeze({ particles: this.buffers.get("particles"), slotCount: this.fluid.particles.slotCount });
  }

  reserve(particles: number, bondRows: number): void {
    assertFits(this.buffers, particles, bondRows);
    this.buffers.grow("particles", particles);
    this.buffers.grow("bonded particles", this.ties ? particles : bondRows);
  }

  edited(slot: number, parts: number): void {
    this.particles.markChanged(slot, parts);
    this.ties?.edited(slot, parts);
    if (this.fluid.particles.rows[slot * ParticleField.Stride + ParticleField.Flags] & COLOR_MIXING)
      this.hasMixers = true;
    if (this.fluid.particles.rows[slot * ParticleField.Stride + ParticleField.Sensed] !== 0) this.hasSensed = true;
  }

  added(slot: number, field: number, amount: number): void {
    const { particles } = this.fluid;
    this.particles.markChanged(slot);
    this.additions = withRoom(this.additions, (slot + 1) * MOTION_FIELDS);
    this.additions[slot * MOTION_FIELDS + field] += amount;
    // A shift of the origin is all that adds to positions, and a read-back allows for that.
    if (field >= ParticleField.VelocityX)
      this.particles.noteRelativeEdit(slot, () => (particles.rows[slot * ParticleField.Stride + field] += amount));
  }

  bondsEdited(row: number): void {
    if (!this.ties) this.bonds.markChanged(row);
  }

  syncedPartnersOf(slot: number): number[] {
    return this.ties?.bonds.partnersOf(slot) ?? [];
  }

  passesOf(plan: FluidPlan, { pushes, ties }: StepInput): Passes {
    const { model, buffers, backend } = this;
    buffers.grow("bodies", model.bodies.slotCount);
    buffers.grow("particle groups", plan.rigidGroupCount);
    const { slotCount } = this.fluid.particles;
    const senses = this.hasSensed || (plan.reports & PARTICLE_SENSED) !== 0;
    this.hasSensed = (plan.reports & PARTICLE_SENSED) !== 0;
    const encodeTies = ties && (this.ties ??= this.startTies()).prepare(ties, plan);
    const step = { count: slotCount, senses, pushes, encodeTies };
    return fluidPasses(backend.channel.dispatcher, model, plan, step, buffers, this.kernels);
  }

  splash(given: Splash): void {
    const count = this.fluid.particles.slotCount;
    const residuals = { residualX: residualOf(given.x), residualY: residualOf(given.y) };
    const target = { kernel: this.kernels.splash, buffer: "splash" };
    this.backend.tables.flush();
    this.backend.channel.send(editWork(this.buffers, target, packSplash({ ...given, ...residuals, count }).u32, count));
  }

  async read(aabb: Aabb, believed: () => number[]): Promise<void> {
    const { backend, fluid } = this;
    backend.channel.assertHealthy();
    backend.tables.flush();
    const found = await findParticles(backend.channel, this.buffers, fluid.particles.slotCount, aabb);
    if (!backend.tables.all.has(this.particles)) return;
    const slots = [...new Set([...(found ?? []), ...believed()])];
    const deliver = found && (await backend.partialReader.readRows(this.particles, slots, () => fluid.revision++));
    // If the work was dropped, the world has stalled, which the next try throws; or has been restored since.
    return deliver ? deliver() : this.read(aabb, believed);
  }

  paceEdited(): void {
    const words = new Uint32Array(Float32Array.of(this.fluid.pace).buffer);
    this.backend.channel.send({ submit: () => this.buffers.write("pacing", words) });
  }

  async capture(copy: FluidCopy, header: Frame["header"]): Promise<boolean> {
    const pace = await captureFluid(this.backend.channel, this.buffers, this.particles, this.ties, copy);
    header.pace = pace;
    return pace !== undefined;
  }

  paint(frame: GpuFrame, radius: number, dt: number): void {
    this.painter ??= new FluidPainter(this.backend.channel.device, this.buffers, frame.texture.format);
    this.painter.paint(frame, this.fluid.particles.slotCount, radius, dt);
  }

  /** Its buffers go once no step that uses them can be replayed. */
  destroy(): void {
    for (const table of [this.particles, this.bonds]) this.backend.tables.all.delete(table);
    this.ties?.destroy();
    this.backend.channel.journal.afterAll(() => {
      this.painter?.destroy();
      this.bindGroups.clear();
      this.buffers.destroy();
    });
  }

  /** Moves each row of bonds to its particle's slot. Until now the host has known every bond. */
  private startTies(): DeviceTies {
    const { backend, fluid, buffers } = this;
    const { slotCount } = fluid.particles;
    const formerRows = buffers.capacityOf("bonds");
    backend.tables.flush();
    buffers.grow("bonded particles", slotCount);
    const ties = new DeviceTies(backend, fluid, buffers, this.kernels.editBonds);
    for (let slot = 0; slot < slotCount; slot++) {
      const isTied = fluid.get(slot, ParticleField.Bonds) > 0;
      if (isTied) this.particles.markChanged(slot, PUT_BOND_ROW);
      if (isTied || slot < formerRows) ties.bonds.markChanged(slot);
    }
    return ties;
  }

  /** A position or a velocity that is not put goes up as what was added to it. */
  private finishEdit({ f32, u32 }: Words, at: number, slot: number, parts: number): void {
    u32[at + EDIT.parts] = parts;
    if (this.ties && u32[at + EDIT.bondRow] > 0) u32[at + EDIT.bondRow] = slot + 1;
    for (let field = 0; field < MOTION_FIELDS; field++) {
      const value =
        parts & (field < 2 ? PUT_POSITION : PUT_VELOCITY)
          ? this.fluid.particles.rows[slot * ParticleField.Stride + field]
          : (this.additions.at(slot * MOTION_FIELDS + field) ?? 0);
      f32[at + (field < 2 ? EDIT.position : EDIT.velocity) + (field % 2)] = value;
      if (field < 2) f32[at + EDIT.residual + field] = residualOf(value);
    }
    this.additions.fill(0, slot * MOTION_FIELDS, (slot + 1) * MOTION_FIELDS);
  }
}

function assertFits(buffers: FluidBuffers, particles: number, bondRows: number): void {
  buffers.assertFits("particles", particles);
  buffers.assertFits("bonded particles", bondRows);
}

/** Resolves once the kernels that most systems need are compiled. */
export async function gpuDrivers(model: Model, backend: GpuBackend): Promise<Drivers> {
  const { device, pipelines, errors } = backend.channel;
  await pipelines.compile(Object.values(CORE_KERNELS));
  return {
    create: (fluid) => new GpuDriver(model, backend, fluid),
    assertFits(particles, bondRows) {
      const buffers = new BufferSet(device, BUFFERS, stridesOf(KERNELS), errors, () => {});
      buffers.destroy();
      assertFits(buffers, particles, bondRows);
    },
  };
}
