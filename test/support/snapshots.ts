import { TABLES } from "../../src/snapshot/format.ts";
import { decode } from "../../src/snapshot/snapshot-data.ts";

/** Names the first number in which two snapshots differ, if any. */
export function differenceOf(...both) {
  if (Buffer.compare(both[0], both[1]) === 0) return undefined;
  const [a, b] = both.map((snapshot) => decode(snapshot));
  for (const [name, { stride }] of Object.entries(TABLES)) {
    const at = a[name].rows.findIndex((value, i) => !Object.is(value, b[name].rows[i]));
    if (at >= 0) return `${name}[${Math.floor(at / stride)}][${at % stride}]: ${a[name].rows[at]}, ${b[name].rows[at]}`;
  }
  const textsOf = (key) => [a, b].map(({ header }) => JSON.stringify(header[key]));
  const key = Object.keys(a.header).find((name) => new Set(textsOf(name)).size > 1);
  return key ? `${key}: ${textsOf(key).join(", ")}` : "parts";
}
