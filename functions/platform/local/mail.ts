import { isIPv4, Socket } from "node:net";
import { codeOf, TransientError } from "../errors.js";
import { kindOf } from "../message-kind.js";
import type { Message } from "../seams.js";
import { oneLine } from "../text.js";

/** For the whole exchange. The Log step has a minute for all that it sends. */
const TIMEOUT_MS = 15_000;

const NOT_A_URL =
  "DAWNPOST_SMTP must look like smtps://user:password@host or smtp://user:password@host:587, with any of / ? # % in the password percent-encoded, and no option but ?from=ADDRESS.";

/** By nodemailer's code. A server's own words are never shown, as they may repeat the password. */
const FAULTS: Record<string, string> = {
  EAUTH: "refused the user name or password",
  EENVELOPE: "refused the sender or the recipient",
  EMESSAGE: "refused the message",
  ETLS: "could not encrypt the connection",
  ETIMEDOUT: "did not answer in time",
};

export interface MailServer {
  host: string;
  port: number;
  /** TLS from the start. */
  secure: boolean;
  requireTLS: boolean;
  ignoreTLS: boolean;
  servername?: string;
  auth?: { user: string; pass: string };
  from?: string;
}

function parse(text: string): MailServer | undefined {
  const url = new URL(text);
  const hasOtherOptions = [...url.searchParams.keys()].some((key) => key !== "from");
  // With a bare / ? or # in it, a part of the password would be taken for the host.
  const hasLeftovers = url.pathname.length > 1 || url.hash !== "" || hasOtherOptions;
  if (!/^smtps?:$/.test(url.protocol) || !url.hostname || hasLeftovers) return undefined;

  const name = url.hostname.toLowerCase().replace(/^\[|\]$/g, "");
  // nodemailer would ask the name server, whose answer could be any machine.
  const host = name === "localhost" ? "127.0.0.1" : name;
  const isLoopback = host === "::1" || (isIPv4(host) && host.startsWith("127."));
  const secure = url.protocol === "smtps:";
  const [user, pass] = [decodeURIComponent(url.username), decodeURIComponent(url.password)];
  const auth = user || pass ? { user, pass } : undefined;
  const submissionPort = secure ? 465 : 587;
  return {
    host,
    port: Number(url.port) || (secure || auth ? submissionPort : 25),
    secure,
    requireTLS: !secure && !isLoopback && auth !== undefined,
    // A machine's own relay seldom has a certificate that can be verified.
    ignoreTLS: !secure && isLoopback,
    servername: name === "localhost" ? name : undefined,
    auth,
    // In a query, + would stand for a space, which no address has.
    from: url.searchParams.get("from")?.replaceAll(" ", "+") ?? (user.includes("@") ? user : undefined),
  };
}

/** Reads the SMTP URL. nodemailer's own reading would let an option in it turn encryption off, or log the password. */
export function mailServerAt(url: string): MailServer {
  let server: MailServer | undefined;
  try {
    server = parse(url);
  } catch {
    // The parser's error holds the URL.
  }
  if (!server) throw new Error(NOT_A_URL);
  return server;
}

function faultOf(error: unknown): TransientError {
  const fault = FAULTS[codeOf(error) ?? ""] ?? "could not be reached, or its certificate is not trusted";
  const { responseCode } = error as { responseCode?: number };
  return new TransientError(`The mail server ${fault}${responseCode ? ` (${responseCode})` : ""}.`);
}

/** A mail program would decode `=?utf-8?B?...?=` in a subject into other text. */
const asPlainSubject = (subject: string) => oneLine(subject, 200).replaceAll("=?", "=\u2060?");

/** Sends to one recipient, so that a refusal is always an error. */
export async function sendMail(server: MailServer, to: string, message: Message, timeoutMs = TIMEOUT_MS) {
  const { createTransport } = await import("nodemailer");
  const { from = to, ...connection } = server;
  // nodemailer's timeouts count only silence. With the socket in hand, a server that drips can be cut off too.
  const socket = new Socket();
  let timer: NodeJS.Timeout | undefined;
  const timedOut = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject({ code: "ETIMEDOUT" }), timeoutMs);
  });
  const timeouts = { dnsTimeout: timeoutMs / 3, connectionTimeout: timeoutMs, socketTimeout: timeoutMs };
  const sent = createTransport({ ...connection, ...timeouts, socket }).sendMail({
    from: { name: "dawnpost", address: from },
    to: { name: "", address: to },
    subject: asPlainSubject(message.subject),
    text: message.body,
    headers: { "X-Dawnpost-Kind": kindOf(message), "Auto-Submitted": "auto-generated" },
  });
  try {
    await Promise.race([sent, timedOut]);
  } catch (error) {
    throw faultOf(error);
  } finally {
    clearTimeout(timer);
    socket.destroy();
  }
}
