import { describe, expect, test } from "vitest";
import { DAY, iso } from "../../functions/platform/time.js";
import { HOMES, startWorld } from "../support/world.js";

const daysAgo = (days) => iso(Date.now() - days * DAY).slice(0, 10);

describe.each(HOMES)("the CLI on %s seams", (home) => {
  test("runs a range of due times once, and shows them in the log", async () => {
    const world = await startWorld(home, {}, { start: null });
    const digest = (...args) => world.cli("run", "--job", "digest", ...args);
    const range = ["--due", daysAgo(14), "--until", daysAgo(1)];
    const { code, stdout } = await digest(...range);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^(\[done\] digest sent \(due \S+ 09:17\)\n){2}$/)]);
    const [, due] = /due (\S+)/.exec(stdout);
    expect((await digest("--due", due)).stdout).toBe("[skipped] already done\n");
    expect((await world.cli("log")).stdout).toContain(`digest  due ${due} 09:17`);
    expect(await digest("--due", `${due}T09:18`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("nearest"),
    });
    expect(await world.cli("run", "--due", due)).toMatchObject({ code: 2, stderr: expect.stringContaining("--date") });

    await world.cli("pause", "--job", "digest");
    const stopped = await digest(...range, "--force");
    expect([stopped.code, stopped.stdout]).toEqual([1, `[skipped] paused (due ${due} 09:17)\n`]);
  });

  test("a pause with no end is in check and the digest, also one that an earlier release stored", async () => {
    const world = await startWorld(home, {}, { start: null });
    await world.platform.parameters.create("paused/publish", iso(Date.now() - 3 * DAY));
    await world.cli("pause", "--job", "site-check", "--until", daysAgo(-2), "--reason", "Moving");
    const line = `publish: Paused since ${daysAgo(3)}, with no end.`;
    expect(await world.cli("check")).toMatchObject({ code: 0, stdout: `${line}\n` });
    expect((await world.cli("status")).stdout).toContain(`resumes on ${daysAgo(-2)}. Reason: Moving`);
    await world.run({}, "digest");
    expect(world.messages.at(-1).body).toContain(line);
    expect(world.messages.at(-1).body).not.toContain("site-check");
    expect((await world.cli("resume")).stdout).toMatch(/skipped 3 due times[\s\S]*run --date DAY/);
  });
});
