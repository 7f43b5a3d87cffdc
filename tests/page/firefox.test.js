// The main flow in Firefox. Playwright cannot drive a system's Firefox, so this uses Puppeteer.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { findProgram } from "../../scripts/run.js";
import { report } from "../command/support/command.js";
import { pageAddress } from "./support/browser.js";

const executablePath = findProgram(["firefox-esr", "firefox"]);

test("in Firefox, a file gives the command's answer, its plots and a Word report", {
  skip: !executablePath && "Firefox is not installed.",
}, async (t) => {
  const browser = await launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(90_000);
  await page.setViewport({ width: 1366, height: 860 });

  const press = async (text) => {
    const find = (text) =>
      [...document.querySelectorAll("button")].find((each) => each.textContent.startsWith(text));
    await (await page.waitForFunction(find, {}, text)).click();
  };
  const [project, data] = ["tests/fixtures/prepared.project.json", "examples/gbsg_risks.csv"];
  await page.goto(`${pageAddress}#projects`);
  await (await page.waitForSelector("input[type=file]")).uploadFile(resolve(project));
  await (await page.waitForSelector("[role=status] + .row input[type=file]")).uploadFile(resolve(data));
  const answer = await page.waitForSelector(".result[data-state=final] .answer");
  assert.equal(
    await answer.evaluate((element) => element.textContent),
    report("run", project, data).headline[0],
  );
  await page.waitForSelector(".drawing svg path");

  // The file is caught on its way to the download.
  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      window.savedName = this.download;
    };
  });
  await press("Export");
  await press("Word");
  await page.waitForFunction(() => window.savedName === "restrata-compare.docx");
  assert.deepEqual(errors, []);
});
