export const ENTRIES: readonly Readonly<Record<"name" | "file" | "source", string>>[];
