import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

const tool = join(import.meta.dirname, "../../tools/check_shaders.mjs");

function check(files) {
  const folder = mkdtempSync(join(tmpdir(), "bindery-test-"));
  try {
    for (const [name, code] of Object.entries(files)) {
      writeFileSync(join(folder, name), code);
    }
    return spawnSync(process.execPath, [tool, folder], { encoding: "utf8" });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const barrierIf = (condition) => `@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
  if (${condition}) { workgroupBarrier(); }
}`;

test("accepts a barrier that a whole workgroup reaches", () => {
  const { status, stdout } = check({ "good.wgsl": barrierIf("group.x == 0") });
  assert.equal(status, 0);
  assert.match(stdout, /1 of 1 shaders/);
});

test("rejects a barrier that only some threads reach, and names the line", () => {
  const { status, stderr } = check({ "bad.wgsl": barrierIf("thread == 0"), "good.wgsl": barrierIf("true") });
  assert.equal(status, 1);
  assert.match(stderr, /bad\.wgsl:3:\d+: error: .*uniform control flow/);
  assert.doesNotMatch(stderr, /good\.wgsl/);
});

test("rejects a warning", () => {
  const code = `diagnostic(warning, derivative_uniformity);
    @fragment fn main(@location(0) x: f32) { if (x > 0) { _ = dpdx(x); } }`;
  const { status, stderr } = check({ "warns.wgsl": code });
  assert.equal(status, 1);
  assert.match(stderr, /warning: .*uniform control flow/);
});

test("rejects a folder without shaders", () => {
  const { status, stderr } = check({ "notes.txt": "" });
  assert.equal(status, 1);
  assert.match(stderr, /found no \.wgsl file/);
});
