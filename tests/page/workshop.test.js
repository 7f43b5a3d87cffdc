// The lessons' answers against their examples.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  drawn,
  finalResult,
  sizes,
  testBrowser,
  unfold,
  withPage,
} from "./support/browser.js";

const browser = await testBrowser();

const press = (page, name) => page.getByRole("button", { name }).click();

test("the two tables give the numbers in their answers", () =>
  withPage(browser, "workshop", async (page) => {
    for (const numbers of [
      ["3,739", "160", "366", "1.3"],
      ["10.0", "2,000", "200"],
    ]) {
      await unfold(page);
      const answers = await page.locator(".lesson details").innerText();
      await press(page, "Open the example");
      const result = await (await finalResult(page)).innerText();
      for (const number of numbers) assert.ok(answers.includes(number) && result.includes(number), number);
      await page.getByRole("link", { name: "Back to the lesson" }).click();
      await press(page, "Next lesson");
    }
  }));

test("the simulation follows its sliders", () =>
  withPage(browser, "workshop", async (page) => {
    await press(page, /Noise that looks useful/);
    await page.getByText(/Every marker is pure noise.*−[\d.]+ in truth/).waitFor();
    await page.getByLabel("Strength of the marker").fill("2");
    await page.getByText(/One marker is real.*\+[\d.]+ in truth/).waitFor();
    await drawn(page);
    await unfold(page);
    await assertAccessible(page);
  }));

test("the last two lessons open their examples, and keep their tasks at hand on a phone", () =>
  withPage(browser, "workshop", async (page) => {
    await page.setViewportSize(sizes.phone);
    for (const title of ["Who benefits from the test?", "Build a score that holds up"]) {
      await press(page, title);
      await press(page, "Open the example");
      await page.getByText("First estimates").waitFor();
      await drawn(page);
      const task = page.getByText("Your task");
      assert.ok(await page.evaluate(() => scrollY > 0), "The page goes to the result.");
      assert.ok((await task.boundingBox()).y > 0, "The task stays in view.");
      await task.click();
      await page.getByText(`Workshop: ${title}`).waitFor();
      await press(page, "Cancel");
      await page.getByRole("link", { name: "Back to the lesson" }).click();
    }
  }));
