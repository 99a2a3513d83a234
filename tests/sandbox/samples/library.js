const fs = require("fs"), os = require("os"), { Worker } = require("worker_threads");

const folder = fs.mkdtempSync(`${os.tmpdir()}/sample`);
require("crypto").randomBytes(4);
process.memoryUsage();
os.cpus();
require("child_process").execSync("true");
require("readline").createInterface({ input: process.stdin }).on("line", async (line) => {
  await fs.promises.writeFile(`${folder}/a`, line.replace(" ", "+"));
  fs.copyFileSync(`${folder}/a`, "b");
  fs.rmSync(folder, { recursive: true });
  new Worker(`console.log(String(${fs.readFileSync("b")}))`, { eval: true });
});
