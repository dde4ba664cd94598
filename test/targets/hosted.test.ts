import { HOMES, startWorld } from "../support/world.js";
import { testTargetContract } from "./contract.js";

for (const home of HOMES) testTargetContract(`hosted on ${home} seams`, async () => (await startWorld(home)).platform);
