import type { World } from "scree2d";
import type { Overlay } from "scree2d/render";
import { findAdapter } from "../adapter.ts";
import type { Demo } from "../stage/demo.ts";
import { GALLERY } from "./gallery.ts";

/** A CPU or a software adapter is offered at most this many times a scene's modest count. */
const MODEST_HEADROOM = 10;

export const ADAPTER = await findAdapter();

/** What the visitor has chosen. */
export interface Settings {
  scene: string;
  backend: World["backend"];
  count: number;
  paused: boolean;
  tool: "drag" | "blast";
  overlays: Record<Overlay, boolean>;
}

export function countsFor(
  { counts }: Demo,
  backend: World["backend"],
): { least: number; usual: number; most: number } | undefined {
  const isFast = backend === "gpu" && ADAPTER?.software === false;
  const most = counts && (isFast ? counts.most : Math.min(counts.most, MODEST_HEADROOM * counts.modest));
  return counts && { least: Math.min(100, counts.modest), usual: isFast ? counts.gpu : counts.modest, most: most! };
}

/** From a link's query. What is missing or unusable gets what suits this machine. */
export function readLink(search: string): Pick<Settings, "scene" | "backend" | "count"> {
  const query = new URLSearchParams(search);
  const scene = [...GALLERY.keys()].find((name) => name === query.get("scene")) ?? "landscape";
  const asked = query.get("backend") ?? (ADAPTER?.software ? "cpu" : "gpu");
  const backend = ADAPTER && asked === "gpu" ? "gpu" : "cpu";
  const counts = countsFor(GALLERY.get(scene)!.demo, backend);
  const count = counts
    ? Math.max(counts.least, Math.min(Math.round(Number(query.get("count"))) || counts.usual, counts.most))
    : 0;
  return { scene, backend, count };
}

export function describeMachine(backend: World["backend"]): string {
  if (!ADAPTER) return "There is no WebGPU here, so this runs on the CPU, at a size to suit.";
  const adapter = ADAPTER.software ? `${ADAPTER.name}, a software adapter, so sizes are small` : ADAPTER.name;
  return backend === "gpu" ? `On WebGPU: ${adapter}.` : `On the CPU. WebGPU here is ${adapter}.`;
}
