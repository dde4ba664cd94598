import { linkSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { BatchWriteItemCommand, DynamoDBClient, ScanCommand } from "@aws-sdk/client-dynamodb";
import { scratch } from "../support/scratch.js";

/** Files are only ever replaced, so hard links are a copy that keeps their versions. */
function linkTree(from, to) {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    (entry.isDirectory() ? linkTree : linkSync)(`${from}/${entry.name}`, `${to}/${entry.name}`);
  }
}

function saveFolder(dir) {
  const copy = scratch();
  linkTree(dir, copy);
  return () => {
    rmSync(dir, { recursive: true });
    linkTree(copy, dir);
  };
}

async function saveBucket({ files, read }) {
  const saved = await read();
  return async () => {
    const now = new Map((await files.list("")).map(({ key, version }) => [key, version]));
    await files.remove([...now.keys()].filter((key) => !saved.has(key)));
    // The inbox is written whole, so that it keeps its order.
    for (const [key, { version, text }] of saved) {
      if (now.get(key) !== version || key.startsWith("inbox/")) await files.put(key, text);
    }
  };
}

async function saveTable() {
  const client = new DynamoDBClient();
  const scan = async () => (await client.send(new ScanCommand({ TableName: "ledger" }))).Items;
  const saved = await scan();
  return async () => {
    const added = (await scan()).filter(
      ({ pk, sk }) => !saved.some((item) => item.pk.S === pk.S && item.sk.S === sk.S),
    );
    const writes = [
      ...added.map(({ pk, sk }) => ({ DeleteRequest: { Key: { pk, sk } } })),
      ...saved.map((Item) => ({ PutRequest: { Item } })),
    ];
    while (writes.length > 0) {
      await client.send(new BatchWriteItemCommand({ RequestItems: { ledger: writes.splice(0, 25) } }));
    }
  };
}

/** Saves all that a site has stored, and gives the function that brings it back. That is faster than a new world. */
export async function checkpoint(site) {
  const { world } = site;
  const [time, messages, memory] = [world.now(), world.messages.length, structuredClone(site.memory)];
  const parameters = new Map(world.aws?.parameters);
  const stores = world.aws
    ? await Promise.all([saveBucket(site.content), saveBucket(site.public), saveTable()])
    : [saveFolder(world.dir)];
  if (site.host) stores.push(await site.host.checkpoint());
  return async () => {
    await Promise.all(stores.map((restore) => restore()));
    for (const name of world.aws?.parameters.keys() ?? []) if (!parameters.has(name)) world.aws.parameters.delete(name);
    world.advance(time - world.now());
    world.messages.length = messages;
    for (const list of [world.logs, world.history, world.model.requests, world.aws?.requests ?? []]) list.length = 0;
    site.memory = structuredClone(memory);
  };
}
