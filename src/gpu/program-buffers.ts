// Work on a program's own GPUBuffer. Nothing tells the host that one is destroyed or of another device, and the device then
// drops the whole submission that names it.

import { invalid } from "../input/checks.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import type { Channel } from "./channel.ts";

export function assertUnmapped(buffer: GPUBuffer, name: string): void {
  if (buffer.mapState === "unmapped") return;
  throw invalid(`the mapState of ${name}`, buffer.mapState, 'a GPUBuffer that is "unmapped": call its unmap() first');
}

/** Submits what has been recorded, and then by itself what `record` adds. If the device drops that, `onRefusal` hears why. */
export function submitApart(
  { dispatcher, errors }: Channel,
  stage: string,
  record: () => void,
  onRefusal: (cause: unknown) => void,
): void {
  dispatcher.submit();
  errors.attempt(() => {
    try {
      dispatcher.stage(stage);
      record();
    } finally {
      dispatcher.submit();
    }
  }, onRefusal);
}

/** `outcome` says what became of the work. */
export function refusalOf(name: string, outcome: string, cause: unknown): ScreeError {
  return new ScreeError(
    "invalid-argument",
    `${name} is a GPUBuffer that the device could not read (${messageOf(cause).split("\n")[0]}). ${outcome} ` +
      "Give one that is of world.gpu.device, and is neither destroyed nor mapped.",
    { cause },
  );
}
