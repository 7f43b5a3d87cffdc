// Times every analysis and export from start to end, through the command and the page, on all cores.
// After `npm run build`: node tests/bench/sizes.js [ROWS…] [ANALYSIS…] [--command]
import { restrata, scratchFile } from "../command/support/command.js";
import { finalResult, launch, openPage } from "../page/support/browser.js";
import { awkwardCohort, awkwardJobs } from "./awkward.js";

const words = process.argv.slice(2);
const typedSizes = words.map(Number).filter(Boolean);
const sizes = typedSizes.length > 0 ? typedSizes : [300, 20000, 200000];
const named = awkwardJobs.filter(([, analysis]) => words.includes(analysis));
const browser = words.includes("--command") ? undefined : await launch();

async function timed(action) {
  const started = performance.now();
  await action();
  return `${((performance.now() - started) / 1000).toFixed(1)}`;
}

function run(...parts) {
  const { status, stderr } = restrata(...parts);
  if (status !== 0) throw new Error(stderr);
}

async function press(page, name, event, then) {
  const [happened] = await Promise.all([
    page.waitForEvent(event),
    page.getByRole("button", { name }).first().click(),
  ]);
  await then(happened);
}

/** From choosing the data file to the final result; each export; and the main thread's longest task. */
async function inPage(project, file) {
  const page = await openPage(browser, "projects");
  page.setDefaultTimeout(1_200_000);
  await press(page, "Choose a project file", "filechooser", (chooser) => chooser.setFiles(project));
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((list) => {
      window.longest = Math.max(window.longest, ...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
  });
  const result = await timed(async () => {
    await press(page, "Choose the data file", "filechooser", (chooser) => chooser.setFiles(file));
    await finalResult(page);
  });
  const longest = await page.evaluate(() => window.longest);
  const exports = await timed(async () => {
    for (const format of [/^Word/, /^Web page/, /^Excel/]) {
      await page.getByRole("button", { name: "Export", exact: true }).first().click();
      await press(page, format, "download", (download) => download.path());
    }
  });
  await page.close();
  return [result, exports, longest === 0 ? "< 50" : Math.round(longest)];
}

console.log(
  "| Analysis | What | Rows | Command, s | With Word report, s | Page, s | Its three exports, s | Longest task, ms |",
);
console.log("|---|---|--:|--:|--:|--:|--:|--:|");
for (const [what, analysis, options] of named.length > 0 ? named : awkwardJobs) {
  for (const rows of sizes) {
    const [file, project] = [awkwardCohort(rows), scratchFile("project.json")];
    const command = await timed(() => run(analysis, file, options, { "save-project": project }));
    const withReport =
      rows > 300 ? "" : await timed(() => run("run", project, file, { report: scratchFile("report.docx") }));
    const cells = [
      analysis,
      what,
      rows.toLocaleString("en"),
      command,
      withReport,
      ...(browser ? await inPage(project, file) : []),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
await browser?.close();
