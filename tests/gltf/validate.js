// node validate.js FILE...: prints the validator's messages on each file, as a JSON object.
const fs = require("fs");
const validator = require("gltf-validator");

async function main() {
  const messages = {};
  for (const path of process.argv.slice(2)) {
    const bytes = new Uint8Array(fs.readFileSync(path));
    messages[path] = (await validator.validateBytes(bytes, { maxIssues: 0 })).issues.messages;
  }
  console.log(JSON.stringify(messages));
}

main();
