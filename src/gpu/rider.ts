import type { Source } from "./buffer-set.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { Words } from "./layout.ts";
import type { MirrorRead } from "./mirror.ts";

/** A rider's part in one step. Like the step, it may be submitted more than once. */
export interface Ride {
  upload(): void;
  /** The bodies have moved, and the tree's boxes cover their paths. */
  encode(run: Dispatcher, bodyCount: number): void;
  encodeReports(run: Dispatcher): void;
}

/** What is stepped after the bodies, in the same submission, and is read back with them: a particle system. */
export interface Rider {
  /** Sends its edits. */
  flush(): void;
  /** Nothing, if it stands still in the coming step. */
  ride(): Ride | undefined;
  /** `starts` are where its sources lie in `words`. */
  beginRead(read: MirrorRead): {
    readonly sources: readonly Source[];
    readonly apply: (words: Words, starts: number[]) => void;
  };
}
