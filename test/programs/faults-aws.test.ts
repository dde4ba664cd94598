import { expect, test } from "vitest";
import { EVERYTHING, testEveryScenario } from "../faults/sweep.js";
import { playDays } from "../faults/year.js";

testEveryScenario("aws", 3);

const days = EVERYTHING ? 365 : 30;

test(`${days} days of faults give a post each day`, { timeout: 1_800_000 }, async () => {
  const { problems, counts } = await playDays("aws", days);
  console.log(`aws, ${days} days: ${JSON.stringify(counts)}`);
  expect({ problems, ...counts }).toMatchObject({ problems: [], daysPosted: days });
});
