// Filling in "Judge a marker" as a user would.
import { loadFile } from "./browser.js";

export const field = (page, option) => page.locator(`[data-option="${option}"]`);
export const tick = (page, option, name) => field(page, option).getByLabel(name, { exact: true }).check();
export const judge = (page) => page.getByRole("button", { name: "Judge the marker" }).click();

export async function setCutoffs(page, cutoffs) {
  for (const [index, cutoff] of cutoffs.entries()) {
    const box = page.getByLabel(`Cut-offs ${index + 1}`, { exact: true });
    if ((await box.count()) === 0) await page.getByRole("button", { name: "Add to Cut-offs" }).click();
    await box.fill(cutoff);
  }
}

/** Loads a file and gives what is never proposed. The defaults are those of tests/reference/pitfalls. */
export async function fillIn(page, file, { unit = "years", years = "5", cutoffs = ["10", "30"] } = {}) {
  await loadFile(page, file);
  await page.getByRole("radio", { name: unit }).check();
  await page.getByLabel("Horizon").fill(years);
  await setCutoffs(page, cutoffs);
}

export async function setResamples(page, count) {
  if (!(await page.getByLabel("Resamples").isVisible())) await page.getByText("More options").click();
  await page.getByLabel("Resamples").fill(`${count}`);
}
