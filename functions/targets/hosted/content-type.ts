import { lookup } from "mrmime";

export function contentTypeOf(path: string): string {
  const byExtension = lookup(path) ?? "application/octet-stream";
  const type = path === "feed.xml" ? "application/atom+xml" : byExtension;
  const isText = type.startsWith("text/") || /^application\/.*(xml|json)$/.test(type);
  return isText ? `${type}; charset=utf-8` : type;
}
