import type { Model } from "../../model/model.ts";
import keepSpeeds from "../../shaders/copies/keep-speeds.wgsl";
import observeBodies from "../../shaders/copies/observe-bodies.wgsl";
import observeJoints from "../../shaders/copies/observe-joints.wgsl";
import setSpeeds from "../../shaders/copies/set-speeds.wgsl";
import structs from "../../shaders/copies/set-speeds.wgsl?structs";
import type { Observation } from "../api/composites.ts";
import type { CopiesDriver, CopyMembers } from "../backend/copies.ts";
import { invalid } from "../input/checks.ts";
import { BindGroups, sourceOf } from "./bind-groups.ts";
import type { Channel } from "./channel.ts";
import { assertReadable } from "./device.ts";
import { Extension } from "./extension.ts";
import { Usage } from "./flags.ts";
import { layoutOf, WORD_BYTES } from "./layout.ts";
import type { SpeedListener } from "./motor-speeds.ts";
import { assertUnmapped, refusalOf, submitApart } from "./program-buffers.ts";
import type { View, Views } from "./views.ts";
import type { WorldTables } from "./world-tables.ts";

const LIST = layoutOf(structs, "Members", ["count", "items"]);
const withCount = (members: number): number => members + 1;
const BUFFERS = {
  copyBodies: { per: "bodies", length: withCount },
  copyJoints: { per: "joints", length: withCount },
  copyMotors: { per: "motors", length: withCount },
  observedTransforms: { per: "bodies", usage: Usage.Vertex },
  observedVelocities: { per: "bodies", usage: Usage.Vertex },
  observedJoints: { per: "joints", usage: Usage.Vertex },
  speeds: { per: "motors" },
  speedsTick: { per: "world" },
} as const;
const LISTS = { bodies: "copyBodies", joints: "copyJoints", motors: "copyMotors" } as const;

/** Gathers the copies' observation, and sets their motors, with no work on the host for each. */
export class DeviceCopies implements CopiesDriver {
  private readonly extension;
  private current!: CopyMembers;
  private uploaded: CopyMembers | undefined;
  /** Whether the program has the observation's buffers, which are then filled after each step. */
  private isShown = false;
  private view!: View;
  /** Each has held the speeds from a program's buffer, until no replay could need them. */
  private readonly spares: GPUBuffer[] = [];
  /** NaN for each motor, which leaves its speed as it is. */
  private blank: GPUBuffer | undefined;
  private readonly dispose = (): void => {
    this.channel.disposals.delete(this.dispose);
    for (const spare of this.spares) spare.destroy();
    this.blank?.destroy();
  };

  constructor(
    private readonly model: Model,
    private readonly channel: Channel,
    private readonly tables: WorldTables,
    private readonly views: Views,
    private readonly onSpeed: SpeedListener,
  ) {
    this.extension = new Extension(channel, BUFFERS, { observeBodies, observeJoints, setSpeeds });
    channel.disposals.add(this.dispose);
  }

  get members(): CopyMembers {
    return this.current;
  }

  /** A view is of one list of members, since a replay fills it as it was. */
  set members(members: CopyMembers) {
    const { buffers, kernels } = this.extension;
    for (const kind of ["bodies", "joints", "motors"] as const) buffers.grow(kind, members[kind].length / 2);
    this.views.remove(this.view);
    this.current = members;
    this.view = {
      fill: (run) => {
        this.upload(members);
        run.each(kernels.observeBodies, members.bodies.length / 2);
        run.each(kernels.observeJoints, members.joints.length / 2);
      },
    };
  }

  get buffers(): Observation<GPUBuffer> {
    const { buffers } = this.extension;
    this.isShown = true;
    this.refresh();
    return Object.freeze({
      transforms: buffers.get("observedTransforms"),
      velocities: buffers.get("observedVelocities"),
      joints: buffers.get("observedJoints"),
    });
  }

  refresh(): void {
    if (this.isShown) this.views.refresh(this.view);
  }

  async observe(): Promise<Observation | undefined> {
    const { buffers } = this.extension;
    const { bodies, joints } = this.members;
    this.channel.assertHealthy();
    this.views.refresh(this.view);
    if (!this.isShown) this.views.remove(this.view);
    const copies = await this.channel.fetch(() => [
      buffers.source("observedTransforms", bodies.length / 2),
      buffers.source("observedVelocities", bodies.length / 2),
      buffers.source("observedJoints", joints.length / 2),
    ]);
    return copies && { transforms: copies[0].f32, velocities: copies[1].f32, joints: copies[2].f32 };
  }

  setMotorSpeeds(given: Float32Array<ArrayBuffer> | GPUBuffer, name: string): void {
    const { channel, members } = this;
    const { buffers, kernels } = this.extension;
    const count = members.motors.length / 2;
    const speeds = given instanceof Float32Array ? given : this.keep(given, count * WORD_BYTES, name);
    const tick = Uint32Array.of(this.model.tick);
    this.tables.flush();
    channel.send({
      submit: (run) => {
        this.upload(members);
        buffers.write("speedsTick", tick);
        run.stage("edits");
        if (speeds instanceof Float32Array) buffers.write("speeds", new Uint32Array(speeds.buffer));
        else run.copy([{ buffer: speeds, offset: 0, bytes: speeds.size }], buffers.get("speeds"));
        run.stage("edits");
        run.each(kernels.setSpeeds, count);
      },
    });
    const { motorSpeeds } = this.tables;
    if (speeds instanceof Float32Array) {
      for (let i = 0; i < count; i++) motorSpeeds.noteWrite(members.motors[2 * i]);
    } else {
      motorSpeeds.noteBuffer(this.onSpeed);
      channel.journal.afterAll(() => this.spares.push(speeds));
    }
  }

  destroy(): void {
    this.views.remove(this.view);
    this.extension.destroy();
    this.channel.journal.afterAll(this.dispose);
  }

  /** Copies the start of a program's buffer at once, outside the journal. If the device refuses, the copy has only NaN. */
  private keep(given: GPUBuffer, bytes: number, name: string): GPUBuffer {
    const { channel } = this;
    const { device, dispatcher: run, errors } = channel;
    const isCopySource = (given.usage & Usage.CopySource) !== 0;
    assertUnmapped(given, name);
    if (!isCopySource) assertReadable(device, given, name);
    if (given.size < bytes) throw invalid(`the size of ${name}`, given.size, `${bytes} bytes or more`);
    const usage = Usage.Storage | Usage.CopySource | Usage.CopyTarget;
    const kept = this.spares.pop() ?? device.createBuffer({ label: "keptSpeeds", size: bytes, usage });
    const copy = (): void => {
      const bindGroups = new BindGroups(device, run.arguments, [sourceOf({ givenSpeeds: given, keptSpeeds: kept })]);
      if (isCopySource) run.copy([{ buffer: given, offset: 0, bytes }], kept);
      else run.each({ shader: keepSpeeds, bindGroups }, bytes / WORD_BYTES);
    };
    errors.guard(() => {
      if (!this.blank) {
        this.blank = device.createBuffer({ label: "blankSpeeds", size: bytes, usage });
        device.queue.writeBuffer(this.blank, 0, new Float32Array(bytes / WORD_BYTES).fill(NaN));
      }
      run.stage("edits");
      run.copy([{ buffer: this.blank, offset: 0, bytes }], kept);
      submitApart(channel, "edits", copy, (cause) => {
        errors.refusal ??= refusalOf(name, "That call is lost, and the motors keep their speeds.", cause);
      });
    });
    return kept;
  }

  private upload(members: CopyMembers): void {
    if (this.uploaded === members) return;
    this.uploaded = members;
    for (const [kind, name] of Object.entries(LISTS)) {
      const list = members[kind as keyof CopyMembers];
      this.extension.buffers.write(name, Uint32Array.of(list.length / 2), LIST.count * WORD_BYTES);
      this.extension.buffers.write(name, list, LIST.items * WORD_BYTES);
    }
  }
}
