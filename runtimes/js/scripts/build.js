// Builds the C library to WebAssembly, and puts it in dist/ with the licences.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const SMALL_FILE = ["lto=true", "codegen-units=1", "strip=true", 'opt-level="s"'];
const repository = resolve(import.meta.dirname, "../../..");
const dist = resolve(import.meta.dirname, "../dist");

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Returns the path of the module. */
function compile() {
  const given = process.env.CARGO || "cargo";
  const isPath = dirname(given) !== ".";
  const cargo = isPath ? resolve(given) : given;
  // Cargo looks for rustc on PATH, where another toolchain's may come first.
  const env = isPath ? { ...process.env, PATH: dirname(cargo) + delimiter + process.env.PATH } : process.env;
  const args = [
    ...["build", "--locked", "--release", "--package", "hopgraph-c", "--target", TARGET],
    ...SMALL_FILE.flatMap((setting) => ["--config", `profile.release.${setting}`]),
    "--message-format=json-render-diagnostics",
  ];
  const run = spawnSync(cargo, args, { cwd: repository, env, stdio: ["ignore", "pipe", "inherit"] });
  if (run.error) {
    fail(`cannot run ${cargo}: ${run.error.message}. Install Rust, or set CARGO to the path of cargo.`);
  }
  if (run.status !== 0) {
    fail(`cargo failed. If it lacks the target, run: rustup target add ${TARGET}`);
  }
  const messages = run.stdout.toString().trim().split("\n").map((line) => JSON.parse(line));
  return messages.flatMap((message) => message.filenames ?? []).find((name) => name.endsWith(".wasm"));
}

const built = compile();
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
copyFileSync(built, join(dist, "hopgraph.wasm"));
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(join(repository, licence), join(dist, licence));
}
