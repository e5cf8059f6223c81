// The benchmark's engines, scenes and figures, in words.

/** The colours are Okabe and Ito's, which most eyes can tell apart. Engines in plain JavaScript are dashed as well. */
export const ENGINES: Readonly<Record<string, { title: string; color: string; dash?: number[] }>> = {
  gpu: { title: "Scree on the GPU", color: "#f0e442" },
  cpu: { title: "Scree on the CPU", color: "#d55e00" },
  box2d3: { title: "Box2D 3", color: "#56b4e9" },
  rapier: { title: "Rapier", color: "#009e73" },
  phaser: { title: "Phaser Box2D", color: "#cc79a7", dash: [10, 4] },
  planck: { title: "Planck.js", color: "#ffffff", dash: [4, 4] },
  "box2d-core": { title: "@box2d/core", color: "#0072b2", dash: [14, 4, 3, 4] },
  matter: { title: "Matter.js", color: "#e69f00", dash: [2, 5] },
};

export const SCENES: Readonly<Record<string, string>> = {
  pile: "A pile of boxes and discs",
  pyramid: "One large pyramid",
  pyramids: "Many small pyramids",
  silo: "A deep, narrow silo",
  drum: "A turning drum",
  net: "A hanging net of joints",
  ragdolls: "A heap of ragdolls",
  town: "A town that is mostly asleep",
};

export const FIGURES: Readonly<Record<string, { title: string; meaning: string }>> = {
  packing: {
    title: "Packing",
    meaning:
      "is the share of a pile that is solid. Up to 0.83 nothing overlaps; above 1 the pile is crushed into itself.",
  },
  sag: { title: "Sag, m", meaning: "is how far the top box has sunk." },
  lean: { title: "Lean, m", meaning: "is how far the top box has moved sideways." },
  escaped: { title: "Escaped", meaning: "counts the bodies that passed through a wall." },
  jointGap: { title: "Joint gap, m", meaning: "is how far the worst joint has come apart." },
};

export const counted = (bodies: number): string => Number(bodies.toPrecision(2)).toLocaleString("en");
export const rounded = (value: number): string => String(Number(value.toPrecision(2)));
