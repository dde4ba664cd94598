import { vi } from "vitest";
import { gitHost } from "../support/git-host.js";
import { startWorld } from "../support/world.js";
import { testTargetContract } from "../targets/contract.js";

testTargetContract("git", async () => {
  const host = await gitHost({ generator: "hugo", token: "sesame" });
  const settings = {
    site: { title: "Blog", url: host.siteUrl },
    target: { git: { url: host.url, generator: "hugo" } },
  };
  // The host builds by the real clock.
  const world = await startWorld("local", settings, { start: null });
  vi.stubEnv("DAWNPOST_GIT_TOKEN", "sesame");
  return world.platform;
});
