// Bedrock takes only closed, all-required schemas without ranges or lengths, so replies are validated again locally.

export const object = (properties: Record<string, object>): object => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
export const list = (items: object): object => ({ type: "array", items });
export const string = { type: "string" };
export const integer = { type: "integer" };
export const boolean = { type: "boolean" };
