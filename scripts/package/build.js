import { basename, join } from "node:path";
import { build } from "vite";
import { ROOT } from "../setup/shell.js";
import { shortenMembers } from "./shorten-members.js";
import { writeTypes } from "./types.js";

/** The modules that nothing imports statically, and from which static imports lead to this one. */
function rootsOf(id, context, seen = new Set()) {
  if (seen.has(id)) return [];
  seen.add(id);
  const { importers } = context.getModuleInfo(id);
  return importers.length === 0 ? [id] : importers.flatMap((importer) => rootsOf(importer, context, seen));
}

/** What the GPU back end shares only with code that a GPU world loads later goes in its own file. One file compresses better than several. */
function gpuBackendOf(id, context) {
  const roots = rootsOf(id, context).map((root) => basename(root, ".ts"));
  const isGpuOnly = roots.every((root) => ["gpu-backend", "gpu-driver", "self-check"].includes(root));
  return isGpuOnly && roots.includes("gpu-backend") ? "gpu-backend" : undefined;
}

/** Writes the package's code and types to a folder. */
export async function buildPackage(outDir) {
  // svgpath is CommonJS, which a user's bundler cannot shake out of a file. It can leave out a whole file.
  const groups = [
    { name: "polygon", test: /shapes[\\/](polygon|chain)\.ts/, priority: 1 },
    { name: "path-shapes", test: /shapes[\\/]path\.ts/ },
    { name: gpuBackendOf, includeDependenciesRecursively: false },
  ];
  // As an entry the CPU engine gets a file of its own, which a program that runs on the GPU need not load.
  const entry = { "cpu-world": join(ROOT, "src/world/create-cpu-world.ts") };
  // A group without its dependencies needs the first option. The second keeps that from adding exports to an entry.
  const splitting = { preserveEntrySignatures: "allow-extension", experimental: { chunkOptimization: false } };
  await build({
    root: ROOT,
    logLevel: "warn",
    build: {
      outDir,
      emptyOutDir: true,
      lib: { entry },
      rolldownOptions: { ...splitting, output: { codeSplitting: { groups } } },
    },
  });
  writeTypes(outDir);
  shortenMembers(outDir);
}
