import { version } from "../../package.json";
import { describeGpu, findAdapter } from "../adapter.ts";
import { byId, copyOnClick, element, show } from "../dom.ts";
import { judge, STAGES, type Verdict } from "./trials.ts";

const progress = document.querySelector("progress")!;
const found = await findAdapter();

const blankVerdicts = (): Verdict[] => STAGES.map((stage) => ({ stage, summary: "", details: [] }));
const wordFor = ({ passed }: Verdict): string => (passed === undefined ? "not run" : passed ? "passed" : "failed");

function showVerdicts(verdicts: readonly Verdict[], running?: Verdict): void {
  const rows = verdicts.map((verdict) => {
    const word = verdict === running ? "running…" : wordFor(verdict);
    const notes = verdict.passed === false ? verdict.details : [verdict.summary];
    const cells = [element("th", {}, verdict.stage), element("td", { className: word }, word)];
    return element("tr", {}, ...cells, element("td", {}, ...notes.map((note) => element("div", {}, note))));
  });
  byId("verdicts").replaceChildren(...rows);
}

function showReport(verdicts: readonly Verdict[]): void {
  const { limits, features } = found?.adapter ?? {};
  const lines = [
    `Scree ${version}, device check of ${new Date().toISOString()}`,
    `Browser: ${navigator.userAgent}`,
    describeGpu(found),
    ...(limits ? [`Largest storage buffer: ${limits.maxStorageBufferBindingSize} bytes`] : []),
    ...(features ? [`Features: ${[...features].sort().join(" ")}`] : []),
    ...verdicts.flatMap((verdict) => [
      `${verdict.stage}: ${[wordFor(verdict), verdict.summary].filter(Boolean).join(", ")}`,
      ...verdict.details.map((detail) => `  ${detail}`),
    ]),
  ];
  show("report", lines.join("\n"));
  byId("outcome").hidden = false;
}

function showRunning(isRunning: boolean): void {
  byId("run").toggleAttribute("disabled", isRunning);
  byId("stop").toggleAttribute("disabled", !isRunning);
  progress.hidden = !isRunning;
}

async function run(): Promise<void> {
  const stopper = new AbortController();
  const verdicts = blankVerdicts();
  byId("stop").onclick = () => (stopper.abort(), show("status", "Stopping…"));
  byId("outcome").hidden = true;
  showRunning(true);
  for (const [i, verdict] of verdicts.entries()) {
    if (stopper.signal.aborted) break;
    show("status", `${verdict.stage}…`);
    await judge(verdict, stopper.signal, (share) => {
      progress.value = (i + share) / verdicts.length;
      showVerdicts(verdicts, verdict);
    });
  }
  const failed = verdicts.filter(({ passed }) => passed === false).map(({ stage }) => stage);
  show(
    "status",
    failed.length > 0 ? `Failed: ${failed.join(", ")}.` : stopper.signal.aborted ? "Stopped." : "Every stage passed.",
  );
  showRunning(false);
  showVerdicts(verdicts);
  showReport(verdicts);
}

show("adapter", describeGpu(found));
copyOnClick(byId("copy"), () => byId("report").textContent);
byId("run").addEventListener("click", () => void run());
if (found) {
  showRunning(false);
  showVerdicts(blankVerdicts());
} else {
  show("status", "There is nothing to check. Scree runs on the CPU here.");
  showReport([]);
}
