import { expect, test } from "vitest";
import { testEveryScenario } from "../faults/sweep.js";
import { playDays } from "../faults/year.js";

testEveryScenario("local", 1);

test("a year of faults gives a post each day", async () => {
  const { problems, counts } = await playDays("local", 365);
  console.log(`local, a year: ${JSON.stringify(counts)}`);
  expect({ problems, ...counts }).toMatchObject({ problems: [], daysPosted: 365 });
});
