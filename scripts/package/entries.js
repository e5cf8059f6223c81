/** The package's modules: the name that programs import, the file in `dist/`, and the source. */
export const ENTRIES = [
  { name: "scree2d", file: "index", source: "src/index.ts" },
  { name: "scree2d/geometry", file: "geometry", source: "src/geometry/index.ts" },
  { name: "scree2d/particles", file: "particles", source: "src/particles/index.ts" },
  { name: "scree2d/render", file: "render", source: "src/render/index.ts" },
  { name: "scree2d/testing", file: "testing", source: "src/testing/index.ts" },
  { name: "scree2d/node", file: "node", source: "src/node.ts" },
];
