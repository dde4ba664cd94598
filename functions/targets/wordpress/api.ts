// WordPress's REST API. The settings have made sure that the site's URL is safe for a password.

import { randomUUID } from "node:crypto";
import pMap from "p-map";
import { codeOf, TransientError } from "../../platform/errors.js";
import type { Parameters } from "../../platform/seams.js";
import { PASSWORD_SECRET } from "./needs.js";
import { PASSWORD_PLACE, refusalOf } from "./refusals.js";

const READ_SECONDS = 25;
/** WordPress scales each picture several times before it answers. */
const WRITE_SECONDS = 120;

/** The most that WordPress lists at once. */
export const PAGE_SIZE = 100;

const REQUESTS_AT_ONCE = 4;

export type Query = Record<string, string | number>;

export interface Upload {
  name: string;
  contentType: string;
  bytes: Uint8Array;
}

export interface Outgoing {
  /** With one, the request is a POST. */
  body?: string | Uint8Array;
  headers?: Record<string, string>;
}

/** The password never follows a redirect, so it goes only where the owner said. */
export async function exchange(url: URL, { body, headers }: Outgoing): Promise<{ response: Response; text: string }> {
  const seconds = body === undefined ? READ_SECONDS : WRITE_SECONDS;
  try {
    const response = await fetch(url, {
      method: body === undefined ? "GET" : "POST",
      body: body as BodyInit,
      headers: { ...headers, "user-agent": "dawnpost" },
      redirect: "manual",
      signal: AbortSignal.timeout(seconds * 1000),
    });
    return { response, text: await response.text() };
  } catch (error) {
    const { name, cause } = error as Error;
    const fault = name === "TimeoutError" ? `no answer within ${seconds} s` : codeOf(cause);
    throw new TransientError(`Could not reach WordPress at ${url.origin} (${fault ?? "network fault"}).`);
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export class Api {
  /** WordPress's clock at its latest answer. */
  serverTime: number | undefined;
  private storedPassword: Promise<string | undefined> | undefined;

  constructor(
    readonly siteUrl: string,
    readonly username: string,
    private readonly parameters: Parameters,
  ) {}

  async password(): Promise<string> {
    this.storedPassword ??= this.parameters.get(`secrets/${PASSWORD_SECRET}`);
    const password = (await this.storedPassword)?.trim();
    if (!password) throw new Error(`WordPress's application password is not set. Set ${PASSWORD_PLACE}.`);
    return password;
  }

  private async send<T>(route: string, query: Query, outgoing: Outgoing): Promise<{ value: T; headers: Headers }> {
    // This form of the address works with any permalinks. The random part gets past every cache.
    const url = new URL("index.php", this.siteUrl);
    for (const [name, value] of Object.entries({ rest_route: route, ...query, fresh: randomUUID() })) {
      url.searchParams.set(name, String(value));
    }
    const { response, text } = await exchange(url, outgoing);
    this.serverTime = Date.parse(response.headers.get("date") ?? "") || undefined;
    const value = jsonIn(text);
    if (response.ok && value && typeof value === "object") return { value: value as T, headers: response.headers };
    throw refusalOf(response, value, `${query._method ?? (outgoing.body === undefined ? "GET" : "POST")} ${route}`);
  }

  private async sendSignedIn<T>(route: string, query: Query, { body, headers }: Outgoing = {}) {
    const credentials = Buffer.from(`${this.username}:${await this.password()}`).toString("base64");
    return this.send<T>(route, query, { body, headers: { ...headers, authorization: `Basic ${credentials}` } });
  }

  async get<T>(route: string, query: Query = {}): Promise<T> {
    return (await this.sendSignedIn<T>(route, query)).value;
  }

  async getAsReader<T>(route: string, query: Query = {}): Promise<T> {
    return (await this.send<T>(route, query, {})).value;
  }

  /** One page of a list, and the length of the whole. */
  async list<T>(route: string, query: Query): Promise<{ items: T[]; total: number }> {
    const { value, headers } = await this.sendSignedIn<T[]>(route, { per_page: PAGE_SIZE, ...query });
    return { items: value, total: Number(headers.get("x-wp-total") ?? value.length) };
  }

  async listAll<T>(route: string, query: Query): Promise<T[]> {
    const listPage = (page: number) => this.list<T>(route, { orderby: "id", order: "asc", ...query, page });
    const { items, total } = await listPage(1);
    const laterPages = Array.from({ length: Math.ceil(total / PAGE_SIZE) - 1 }, (_, index) => index + 2);
    const later = await pMap(laterPages, listPage, { concurrency: REQUESTS_AT_ONCE });
    return [...items, ...later.flatMap((page) => page.items)];
  }

  async post<T>(route: string, fields: object, query: Query = {}): Promise<T> {
    const outgoing = { body: JSON.stringify(fields), headers: { "content-type": "application/json" } };
    return (await this.sendSignedIn<T>(route, query, outgoing)).value;
  }

  async upload<T>(route: string, { name, contentType, bytes }: Upload, query: Query): Promise<T> {
    const headers = { "content-type": contentType, "content-disposition": `attachment; filename="${name}"` };
    return (await this.sendSignedIn<T>(route, query, { body: bytes, headers })).value;
  }

  /** Many hosts refuse the method DELETE, so WordPress is told of it in the query. */
  async remove(route: string, query: Query = {}): Promise<void> {
    await this.post(route, {}, { ...query, _method: "DELETE", _fields: "id" });
  }
}
