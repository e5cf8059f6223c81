// Fails if imports go round between folders, or among more than three files. Type imports and `import()` count.

import { spawnSync } from "node:child_process";
import { posix } from "node:path";
import { ensurePackages } from "./setup/packages.js";
import { ROOT, toolCommand } from "./setup/shell.js";

const MAX_FILES = 3;

/** The sets of two or more nodes that can all reach each other, by Tarjan's algorithm. */
function cyclesOf(edges) {
  const next = new Map(edges.map(([from]) => [from, []]));
  for (const [from, to] of edges) next.get(from).push(to);
  const [lowest, stack, cycles] = [new Map(), [], []];
  const visit = (node) => {
    const depth = stack.push(node) - 1;
    lowest.set(node, depth);
    for (const other of next.get(node) ?? []) {
      if (!lowest.has(other)) visit(other);
      lowest.set(node, Math.min(lowest.get(node), lowest.get(other)));
    }
    if (lowest.get(node) < depth) return;
    const members = stack.splice(depth);
    for (const member of members) lowest.set(member, Infinity);
    if (members.length > 1) cycles.push(members);
  };
  for (const node of next.keys()) if (!lowest.has(node)) visit(node);
  return cycles;
}

ensurePackages("checks");
const command = toolCommand("dependency-cruiser", ["--output-type", "json", ...process.argv.slice(2)]);
const { modules } = JSON.parse(spawnSync(...command, { cwd: ROOT, maxBuffer: 1 << 28 }).stdout);
const imports = modules.flatMap(({ source, dependencies }) =>
  dependencies.filter(({ module }) => module.startsWith(".")).map(({ resolved }) => [source, resolved]),
);
const faults = [
  ...cyclesOf(imports.map((files) => files.map((file) => posix.dirname(file)))),
  ...cyclesOf(imports).filter(({ length }) => length > MAX_FILES),
];
for (const members of faults) console.error(`Imports go round among ${members.join(", ")}.`);
process.exitCode = Number(faults.length > 0);
