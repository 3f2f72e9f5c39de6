// Runs a job in Chromium: node run-job.js JOB.json

import { readFile, writeFile } from "node:fs/promises";
import { withPage } from "./browser.js";

const [path, ...others] = process.argv.slice(2);
if (!path || others.length > 0) {
  console.error("usage: node run-job.js JOB.json");
  process.exit(2);
}

try {
  const jobText = await readFile(path, "utf8");
  const job = JSON.parse(jobText);
  checkJob(job);
  // Texts cross into the page far faster than long arrays do.
  const texts = [jobText, await readFile(job.export, "utf8")];
  const { trace, states, drillTrace } = await withPage((page) =>
    page.evaluate(async (given) => (await import("./job.js")).runJob(...given), texts),
  );
  await writeFile(job.trace, trace);
  await writeFile(job.states, JSON.stringify(states));
  if (job.drill) {
    await writeFile(job.drill, drillTrace);
  }
} catch (error) {
  console.error(`${path}: ${error.message}`);
  process.exitCode = 1;
}

function checkJob(job) {
  for (const key of ["export", "trace", "states"]) {
    if (typeof job[key] !== "string") {
      throw new Error(`\`${key}\` must be a path`);
    }
  }
  if (!Array.isArray(job.runs)) {
    throw new Error("`runs` must be an array");
  }
  const isPoint = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
  for (const [index, { from, to, ticks, buttons }] of job.runs.entries()) {
    const hasTask = to ? isPoint(to) && Number.isInteger(ticks) : Array.isArray(buttons);
    if (!isPoint(from) || !hasTask) {
      throw new Error(`run ${index} needs \`from\`, and either \`buttons\` or \`to\` and \`ticks\``);
    }
  }
}
