import { HAS_MOTOR } from "../../model/constants.ts";
import { JointField } from "../../model/joint-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { Buffers } from "./buffer-table.ts";
import type { ReadClock, TableRead } from "./device-table.ts";
import { JOINT } from "./state-layouts.ts";

/** Hears that a read-back has put a new speed in the row of the joint with this id. */
export type SpeedListener = (id: number, speed: number) => void;

/** Reads back the speeds that motors got from a program's buffer. Only the device knows those. */
export class MotorSpeeds {
  /** The clock when a buffer was last given, and who hears of its speeds. */
  private given: { readonly at: number; readonly onSpeed: SpeedListener } | undefined;
  /** For each joint, the clock when the host last set its speed. */
  private writtenAt = new Uint32Array(0);

  constructor(
    private readonly model: Model,
    private readonly buffers: Buffers,
    private readonly clock: ReadClock,
  ) {}

  /** Whether the host has yet to see some speeds. A read-back that began after they were given has them. */
  get areDue(): boolean {
    return this.given !== undefined && this.given.at >= this.clock.applied;
  }

  noteBuffer(onSpeed: SpeedListener): void {
    this.given = { at: this.clock.now, onSpeed };
  }

  /** Keeps the read-backs that are on their way from undoing the host's write. */
  noteWrite(slot: number): void {
    if (!this.given) return;
    this.writtenAt = withRoom(this.writtenAt, slot + 1);
    this.writtenAt[slot] = this.clock.now;
  }

  /** For the read-back of this number, and the first `count` joints. */
  beginRead(number: number, count: number): TableRead {
    const { onSpeed } = this.given!;
    return {
      sources: [this.buffers.source("joints", count)],
      apply: ({ f32, u32 }, [start]) => {
        const { rows } = this.model.joints;
        for (let slot = 0, at = start; slot < count; slot++, at += JOINT.words) {
          const row = slot * JointField.Stride;
          const speed = f32[at + JOINT.speed];
          const isSameMotor =
            rows[row + JointField.Flags] & HAS_MOTOR && rows[row + JointField.Id] >>> 0 === u32[at + JOINT.id];
          // A speed that the host gave keeps the digits that an f32 lacks.
          if (!isSameMotor || this.writtenAt[slot] >= number || Math.fround(rows[row + JointField.Speed]) === speed)
            continue;
          rows[row + JointField.Speed] = speed;
          onSpeed(rows[row + JointField.Id], speed);
        }
      },
    };
  }
}
