import { useWordPress } from "../support/wordpress.js";
import { testTargetContract } from "../targets/contract.js";

const { blog } = useWordPress();

const SITES = {
  "pretty permalinks": {},
  "plain permalinks, as an author": { permalinks: "", role: "author" },
  "dated permalinks, on AWS seams": { permalinks: "/%year%/%monthnum%/%postname%/", home: "aws" },
};

for (const [name, options] of Object.entries(SITES)) {
  const start = async () => (await blog({ start: "2026-03-10T07:40:00Z", ...options })).world.platform;
  testTargetContract(`WordPress with ${name}`, start);
}
