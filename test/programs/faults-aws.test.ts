import { expect, test } from "vitest";
import { EVERYTHING, testEveryScenario } from "../faults/sweep.js";
import { playDays } from "../faults/year.js";

// All would take about five minutes, so each moment meets one of the three faults unless FAULTS is set.
testEveryScenario("aws", process.env.FAULTS ? 1 : 3);

const days = EVERYTHING ? 365 : 30;

test(`${days} days of faults give a post each day`, { timeout: 1_800_000 }, async () => {
  const { problems, counts } = await playDays("aws", days);
  console.log(`aws, ${days} days: ${JSON.stringify(counts)}`);
  expect({ problems, ...counts }).toMatchObject({ problems: [], daysPosted: days });
});
