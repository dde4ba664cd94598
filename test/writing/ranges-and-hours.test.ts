import { expect, test } from "vitest";
import { checkInCode } from "../../functions/writing/check/code-check.js";

const check = (source, text, language) =>
  checkInCode([source], [{ kind: "paragraph", sentences: [{ text, cites: [1] }] }], language);

test.each([
  ["From May 30 to 2 June.", "From 30 May to June 2.", "On 30 June."],
  ["From Oct. 30th - 2 November.", "On 30 October.", "On 30 November."],
  ["From 30 May to 2 June.", "From May 30 to 2 June.", "From May 29 to 2 June."],
  ["Open 28 May 3 to 5 June.", "On 3 June.", "On 3 May."],
  ["It ends in May. 3 to 5 June is free.", "On 3 June.", "On 3 May."],
  ["جلسه ساعت ۵ است", "At 5:00.", "At 5:30."],
  ["جلسه ساعت ۵ است", "We meet at 5.", "We meet at 6."],
  ["از ساعت 9 تا 17", "From 9 am to 5 pm.", "From 9 am to 6 pm."],
  ["We meet at 17:00, all 6 of us.", "جلسه ساعت 5 است", "جلسه ساعت 6 است", "fa"],
  ["هر ساعت 20 لیتر", "20 litres an hour.", "At 20:00."],
  ["در 2 ساعت 5 نفر آمدند", "5 people came.", "At 5:00."],
])("%s backs %s but not %s", (source, backed, invented, language = "en") => {
  expect(check(source, backed, language)).toEqual([]);
  expect(check(source, invented, language)).not.toEqual([]);
});
