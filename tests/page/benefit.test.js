import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  finalResult,
  screenshot,
  testBrowser,
  unfold,
  withPage,
} from "./support/browser.js";

const browser = await testBrowser();

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const ruleLines = (result) => result.locator("li", { hasText: /^[A-D]\d*: / }).allTextContents();

test("the screening example runs from comparison to rule in one click, and on to a patient", () =>
  withPage(browser, "benefit", async (page) => {
    await page.getByRole("button", { name: /Try this example/ }).click();
    const result = await finalResult(page);
    assert.match(await result.textContent(), /Testing only the [\d.]+% who match the rule/);
    assert.match((await ruleLines(result)).join(), /men who do not smoke, aged \d+ to \d+/);
    await unfold(page);
    await assertAccessible(page);

    await press(page, "Use it for a patient");
    for (const [group, choice] of [
      ["Sex", "Male"],
      ["Smoker", "No"],
      ["Diabetes", "No"],
    ])
      await page
        .getByRole("radiogroup", { name: group, exact: true })
        .getByText(choice, { exact: true })
        .click();
    const enter = (name, value) => page.getByRole("textbox", { name }).fill(value);
    await enter("Systolic blood pressure", "148");
    await enter("Total cholesterol", "6.2");
    await enter("HDL cholesterol", "0.85");
    const advice = page.locator("[data-rule] dd").first();
    await enter("Age", "60");
    await advice.filter({ hasText: /^Test$/ }).waitFor();
    await enter("Age", "45");
    await advice.filter({ hasText: "Do not test" }).waitFor();
  }));

test("a comparison leads to its rule, whose subgroups can be dropped, and which can be saved and checked", () =>
  withPage(browser, "marker", async (page) => {
    await page.getByRole("button", { name: /Try this example: Progesterone/ }).click();
    await finalResult(page);
    await page
      .getByRole("region", { name: "Result" })
      .getByRole("button", { name: "Find who benefits" })
      .click();
    await page.getByText(/Choose the traits by which/).waitFor();
    await page.locator("[data-option=traits]").getByText("risk_old", { exact: true }).click();
    await page.getByLabel("Resamples").evaluate((field) => field.closest("details").setAttribute("open", ""));
    await page.getByLabel("Resamples").fill("20");
    await press(page, "Find who benefits");
    const before = await ruleLines(await finalResult(page));

    await page.getByText("Choose the subgroups in the rule").click();
    await page.getByRole("checkbox", { name: `${before[0].split(":")[0]}:` }).uncheck();
    await press(page, "Update the rule");
    await page.getByText(/You left out/).waitFor();
    const result = await finalResult(page);
    assert.deepEqual(await ruleLines(result), before.slice(1));

    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save the rule")]);
    await page.getByText("Check a saved rule", { exact: true }).click();
    await page
      .locator(".task-form input[type=file]")
      .first()
      .setInputFiles(await download.path());
    await press(page, "Check the rule");
    await page.getByText("Does the rule work in this cohort?").waitFor();
    assert.deepEqual(await ruleLines(await finalResult(page)), before.slice(1));
    await unfold(page);
    await assertAccessible(page);
    await screenshot(page, "benefit-check");
  }));
