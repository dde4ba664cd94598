import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import type * as v from "valibot";

/** The two ways in which a model is told what to reply. Not every server takes a schema, so both are sent. */
export interface ReplyFormat {
  /** A JSON Schema, for servers that can enforce one. */
  schema: object;
  /** One line of JSON, for the prompt. */
  example: string;
}

/** Describes a valibot shape to a model. `v.examples` on a field sets the value that the example shows for it. */
export function replyFormatOf(shape: v.GenericSchema): ReplyFormat {
  const schema = toJsonSchema(shape, { typeMode: "input" });
  return { schema: strictSchemaOf(schema), example: JSON.stringify(exampleOf(schema)) };
}

/**
 * Bedrock takes only closed objects whose properties are all required, and refuses ranges and lengths. So only the
 * keywords below are sent, and the rest of the shape is enforced when the reply is read.
 */
function strictSchemaOf(field: JsonSchema): object {
  const schema = withoutNull(field);
  if (schema.type === "object") {
    const properties = mapProperties(schema, strictSchemaOf);
    return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
  }
  if (schema.type === "array") return { type: "array", items: strictSchemaOf(schema.items as JsonSchema) };
  return schema.enum ? { type: schema.type, enum: schema.enum } : { type: schema.type };
}

function exampleOf(field: JsonSchema): unknown {
  const schema = withoutNull(field);
  if (Array.isArray(schema.examples)) return schema.examples[0];
  if (schema.enum) return schema.enum[0];
  switch (schema.type) {
    case "object":
      return mapProperties(schema, exampleOf);
    case "array":
      return [exampleOf(schema.items as JsonSchema)];
    case "string":
      return "";
    case "integer":
      return 1;
    case "boolean":
      return false;
    default:
      throw new Error(`A model's reply cannot have a field of type ${schema.type}.`);
  }
}

/** `v.nullish(x)` is converted to "x or null". A null is tolerated in a reply, but the model is asked for x. */
function withoutNull(schema: JsonSchema): JsonSchema {
  const [wanted, alternative] = (schema.anyOf ?? []) as JsonSchema[];
  return wanted && alternative?.type === "null" ? wanted : schema;
}

function mapProperties<T>(schema: JsonSchema, convert: (property: JsonSchema) => T): Record<string, T> {
  const properties = Object.entries(schema.properties ?? {});
  return Object.fromEntries(properties.map(([name, property]) => [name, convert(property as JsonSchema)]));
}
