// Times the opening of the report that REPORT names, for tests/bench/championship.
import { test } from "node:test";
import { openPage } from "./support.mjs";

test("a report opens", async (context) => {
  const page = await openPage(process.env.REPORT);
  await page.locator("#list li").first().waitFor();
  const painted = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";
  context.diagnostic(`opened in ${Math.round(await page.evaluate(painted))} ms`);
});
