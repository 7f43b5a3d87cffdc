import assert from "node:assert/strict";
import { test } from "node:test";
import { finalResult, testBrowser, withPage } from "./support/browser.js";

const browser = await testBrowser();

test("fifty analyses in one tab leave no more behind than the first ten", () =>
  withPage(browser, "table", async (page) => {
    const devtools = await page.context().newCDPSession(page);
    async function afterAnalyses(first, last) {
      for (let added = first; added <= last; ++added) {
        await page
          .getByRole("textbox")
          .and(page.locator("td input"))
          .first()
          .fill(String(1409 + added));
        await page.locator(".answer", { hasText: (3739 + added).toLocaleString("en") }).waitFor();
        await finalResult(page);
      }
      await devtools.send("HeapProfiler.collectGarbage");
      const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
      const { usedSize } = await devtools.send("Runtime.getHeapUsage");
      return { nodes, jsEventListeners, usedSize, workers: page.workers().length };
    }
    const early = await afterAnalyses(1, 10);
    const late = await afterAnalyses(11, 50);
    for (const [name, amount] of Object.entries(late))
      assert.ok(amount <= 1.25 * early[name], `${name}: ${early[name]} to ${amount}`);
  }));
