import { lookup } from "mrmime";

export function contentTypeOf(path: string): string {
  const type = path === "feed.xml" ? "application/atom+xml" : (lookup(path) ?? "application/octet-stream");
  return /^text\/|^application\/.*(xml|json)$/.test(type) ? `${type}; charset=utf-8` : type;
}
