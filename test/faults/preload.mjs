// Loaded into the real CLI with --import. FULL_FROM=N fills the disk half way through the Nth write, and
// KILL_ON=NAME kills the process when it opens that file, as the kernel does to a reader that uses too much memory.
import fs from "node:fs";

const { FULL_FROM = "Infinity", KILL_ON } = process.env;
const { writeFileSync, mkdirSync, openSync } = fs;
const full = () => Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
let writesLeft = Number(FULL_FROM);

fs.writeFileSync = (path, body, options) => {
  if (--writesLeft > 0) return writeFileSync(path, body, options);
  writeFileSync(path, body.slice(0, writesLeft === 0 ? body.length / 2 : 0), options);
  throw full();
};

fs.mkdirSync = (path, options) => {
  if (writesLeft <= 0 && !fs.existsSync(path)) throw full();
  return mkdirSync(path, options);
};

fs.openSync = (path, ...rest) => {
  if (KILL_ON && String(path).endsWith(KILL_ON)) process.kill(process.pid, "SIGKILL");
  return openSync(path, ...rest);
};
