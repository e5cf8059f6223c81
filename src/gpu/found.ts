import type { BufferSet } from "./buffer-set.ts";
import type { Channel } from "./channel.ts";

/** This many are fetched with their count. A longer list takes a second fetch. */
const USUAL_COUNT = 255;

/** The items of the buffer `found`, which is a count and then a list. Nothing, if the work before it could not be done. */
export async function fetchFound(
  channel: Channel,
  buffers: BufferSet<string, string>,
): Promise<Uint32Array | undefined> {
  const fetch = async (count: number): Promise<Uint32Array | undefined> =>
    (await channel.fetch(() => [buffers.source("found", 1 + count)]))?.[0].u32;
  let found = await fetch(USUAL_COUNT);
  if (found && found[0] > USUAL_COUNT) found = await fetch(found[0]);
  return found?.subarray(1, 1 + found[0]);
}
