// Imports run one way, type imports included. docs/architecture.md describes the layers.

/** A folder may import from those before it. */
const SOURCE = "input shapes geometry api stores events joints snapshot backend gpu kernels state world".split(" ");
const ENGINE = "wasm geometry broad-phase queries narrow-phase coloring forces solver joints continuous sleep events";
const TOP = "particles|composites|render|character|testing";

/** Rules that keep each folder from importing a later one, any of `top`, or a file of `root` itself. */
const layers = (root, names, top) =>
  names.map((name, i) => ({
    name: `layer-${root}-${name}`,
    from: { path: `^${root}/${name}/` },
    to: { path: `^${root}/((${[...names.slice(i + 1), top].join("|")})/|[^/]+$)` },
  }));

const only = (from, allowed) => ({
  name: `imports-of-${from}`,
  from: { path: `^${from}/` },
  to: { pathNot: `^(${allowed})/|node_modules` },
});

const rules = [
  only("model", "model"),
  only("equations", "model|equations"),
  only("translator", "translator"),
  only("cpu-reference", "model|equations|cpu-reference"),
  only("shaders", "model|shaders"),
  only("src", "model|cpu-reference|shaders|src"),
  ...layers("src", SOURCE, TOP),
  ...layers("cpu-reference", ENGINE.split(" "), "particles|kernels"),
  {
    name: "top-layer-stands-apart",
    from: { path: `^src/(${TOP})/` },
    to: { path: `^src/((${TOP})/|[^/]+$)`, pathNot: "^src/$1/" },
  },
  {
    name: "core-knows-no-particles",
    from: { path: "^(model|cpu-reference)/", pathNot: "/particles/" },
    to: { path: "/particles/" },
  },
  { name: "demos-use-the-api", from: { path: "^demos/" }, to: { path: "^(model|cpu-reference|shaders|src)/" } },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^(dist/|scree2d|webgpu$|node:|virtual:)" },
  },
};
