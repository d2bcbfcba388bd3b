// Checks GLB files with the Khronos validator. It prints their errors, and fails if there is any.
import fs from "node:fs";
import { validateBytes } from "gltf-validator";

for (const file of process.argv.slice(2)) {
  const { issues } = await validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
  const errors = issues.messages.filter(({ severity }) => severity === 0);
  for (const { pointer, code, message } of errors.slice(0, 5)) console.error(`${file}: ${pointer}: ${message} [${code}]`);
  if (errors.length > 0) process.exitCode = 1;
}
