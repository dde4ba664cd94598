import {
  DeleteParameterCommand,
  GetParameterCommand,
  PutParameterCommand,
  paginateGetParametersByPath,
  type SSMClient,
} from "@aws-sdk/client-ssm";
import { parameterPath } from "../names.js";
import type { Parameters } from "../seams.js";
import { tolerate } from "./client-config.js";

export class ParameterStore implements Parameters {
  constructor(
    private readonly client: SSMClient,
    private readonly env: string,
  ) {}

  async get(name: string): Promise<string | undefined> {
    const command = new GetParameterCommand({ Name: parameterPath(this.env, name), WithDecryption: true });
    // A value given as file://token keeps the file's line end.
    return (await this.client.send(command).catch(tolerate("ParameterNotFound")))?.Parameter?.Value?.trim();
  }

  async create(name: string, Value: string): Promise<string> {
    const Type = name.startsWith("secrets/") ? "SecureString" : "String";
    const command = new PutParameterCommand({ Name: parameterPath(this.env, name), Value, Type, Overwrite: false });
    const created = await this.client.send(command).catch(tolerate("ParameterAlreadyExists"));
    return created ? Value : ((await this.get(name)) ?? Value);
  }

  async remove(name: string): Promise<void> {
    const command = new DeleteParameterCommand({ Name: parameterPath(this.env, name) });
    await this.client.send(command).catch(tolerate("ParameterNotFound"));
  }

  /** The values directly below a path. */
  async below(name: string): Promise<string[]> {
    const values: string[] = [];
    const pages = paginateGetParametersByPath({ client: this.client }, { Path: parameterPath(this.env, name) });
    for await (const page of pages) values.push(...(page.Parameters ?? []).map(({ Value = "" }) => Value));
    return values;
  }
}
