import * as v from "valibot";
import { expect, it } from "vitest";
import { replyFormatOf } from "../../functions/writing/models/reply-format.js";

const shape = v.object({
  note: v.nullish(v.pipe(v.string(), v.maxLength(9)), ""),
  sizes: v.optional(v.pipe(v.array(v.pipe(v.number(), v.integer(), v.minValue(1))), v.maxLength(3)), []),
  inner: v.object({ kind: v.picklist(["a", "b"]), passed: v.pipe(v.boolean(), v.examples([true])) }),
  refused: v.boolean(),
});

it("asks for every field in a closed schema, with no range, length, default or null", () => {
  expect(replyFormatOf(shape).schema).toStrictEqual({
    type: "object",
    properties: {
      note: { type: "string" },
      sizes: { type: "array", items: { type: "integer" } },
      inner: {
        type: "object",
        properties: { kind: { type: "string", enum: ["a", "b"] }, passed: { type: "boolean" } },
        required: ["kind", "passed"],
        additionalProperties: false,
      },
      refused: { type: "boolean" },
    },
    required: ["note", "sizes", "inner", "refused"],
    additionalProperties: false,
  });
});

it("shows every field in the example, in order", () => {
  expect(replyFormatOf(shape).example).toBe(
    '{"note":"","sizes":[1],"inner":{"kind":"a","passed":true},"refused":false}',
  );
});

it("refuses a shape that it cannot describe", () => {
  expect(() => replyFormatOf(v.object({ either: v.union([v.string(), v.boolean()]) }))).toThrow("cannot have a field");
});
