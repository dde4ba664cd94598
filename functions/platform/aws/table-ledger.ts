import { randomUUID } from "node:crypto";
import {
  type AttributeValue,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
} from "@aws-sdk/client-dynamodb";
import { decodeRecord, encodeRecord } from "../records.js";
import type { Ledger, LedgerEntry } from "../seams.js";
import { tolerate } from "./client-config.js";

type Item = Record<string, AttributeValue>;

const seconds = (instant: number) => ({ N: String(Math.floor(instant / 1000)) });

export class TableLedger implements Ledger {
  constructor(
    private readonly client: DynamoDBClient,
    private readonly table: string,
    private readonly now: () => number,
  ) {}

  /** TTL only tidies up: an expired item stays readable for days. */
  private entryOf<T>(item: Item | undefined): LedgerEntry<T> | undefined {
    if (!item || Number(item.expires_at?.N) * 1000 <= this.now()) return undefined;
    const { value } = decodeRecord<{ value: T }>(item.record?.S ?? "", `The ledger item ${item.pk?.S} ${item.sk?.S}`);
    return { value, version: item.version?.S ?? "" };
  }

  async get<T>(group: string, key: string): Promise<LedgerEntry<T> | undefined> {
    const Key = { pk: { S: group }, sk: { S: key } };
    const { Item } = await this.client.send(new GetItemCommand({ TableName: this.table, Key, ConsistentRead: true }));
    return this.entryOf(Item);
  }

  async put<T>(group: string, key: string, value: T, ifVersion: string | undefined, expiresAt?: number) {
    const version = { S: randomUUID() };
    // A write can land, lose its reply, and meet itself on the SDK's retry.
    const mine = "version = :mine";
    const unchanged = "version = :read AND (attribute_not_exists(expires_at) OR expires_at > :now)";
    const absent = "attribute_not_exists(pk) OR expires_at <= :now";
    const command = new PutItemCommand({
      TableName: this.table,
      Item: {
        pk: { S: group },
        sk: { S: key },
        version,
        record: { S: encodeRecord({ value }) },
        ...(expiresAt && { expires_at: seconds(expiresAt) }),
      },
      ConditionExpression: `(${ifVersion ? unchanged : absent}) OR ${mine}`,
      ExpressionAttributeValues: {
        ":mine": version,
        ":now": seconds(this.now()),
        ...(ifVersion && { ":read": { S: ifVersion } }),
      },
    });
    return (await this.client.send(command).catch(tolerate("ConditionalCheckFailedException"))) !== undefined;
  }

  async query<T>(group: string, limit?: number) {
    const entries: { key: string; value: T }[] = [];
    let next: Item | undefined;
    do {
      const page = await this.client.send(
        new QueryCommand({
          TableName: this.table,
          KeyConditionExpression: "pk = :group",
          ExpressionAttributeValues: { ":group": { S: group } },
          ScanIndexForward: false,
          ConsistentRead: true,
          Limit: limit,
          ExclusiveStartKey: next,
        }),
      );
      for (const item of page.Items ?? []) {
        const entry = this.entryOf<T>(item);
        if (entry) entries.push({ key: item.sk?.S ?? "", value: entry.value });
      }
      next = page.LastEvaluatedKey;
    } while (next && entries.length < (limit ?? Number.POSITIVE_INFINITY));
    return entries.slice(0, limit);
  }
}
