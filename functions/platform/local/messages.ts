import { messageOf, TransientError } from "../errors.js";
import type { JobPlatform, Message, Messages } from "../seams.js";
import type { Settings } from "../settings.js";
import { DAY } from "../time.js";
import { postToWebhook, WEBHOOK_SECRET } from "../webhook.js";

export const SMTP_SECRET = "secrets/smtp";

export interface Channel {
  /** Such as "the webhook". */
  name: string;
  send(message: Message): Promise<void>;
}

interface Delivery {
  channel: Channel;
  fault?: string;
}

/** Tries every channel at once, so that none waits for another or is stopped by it. */
export const sendToEach = (channels: Channel[], message: Message): Promise<Delivery[]> =>
  Promise.all(
    channels.map((channel) =>
      channel.send(message).then(
        () => ({ channel }),
        (error) => ({ channel, fault: messageOf(error) }),
      ),
    ),
  );

function print(text: string): void {
  // On a terminal, a line of progress may be showing.
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}\n${text}\n\n`);
}

/** Messages on one machine go to standard error, and to the webhook and by mail where those are set. */
export class LocalMessages implements Messages {
  constructor(
    readonly alerts: Settings["alerts"],
    private readonly home: Pick<JobPlatform, "ledger" | "parameters" | "now" | "flag">,
  ) {}

  async channels(): Promise<Channel[]> {
    const { alerts } = this;
    const { parameters } = this.home;
    if (alerts === "off") return [];
    const channels: Channel[] = [];
    const webhook = alerts?.webhook ?? (await parameters.get(WEBHOOK_SECRET));
    if (webhook) channels.push({ name: "the webhook", send: (message) => postToWebhook(webhook, parameters, message) });
    // Without a server, the address is there for a deployment of the same settings.
    const address = alerts?.email;
    const url = address && (await parameters.get(SMTP_SECRET));
    if (!address || !url) return channels;
    const send = async (message: Message) => {
      const { mailServerAt, sendMail } = await import("./mail.js");
      await sendMail(mailServerAt(url), address, message);
    };
    return [...channels, { name: address, send }];
  }

  /** Fails only if no channel took it. The sender then tries again, which a working channel would get every time. */
  async send(message: Message): Promise<void> {
    print(`${message.subject}\n${message.body}`);
    const deliveries = await sendToEach(await this.channels(), message);
    const failures = deliveries.filter(({ fault }) => fault !== undefined);
    const working = deliveries.filter(({ fault }) => fault === undefined).map(({ channel }) => channel);
    if (failures.length === 0) return;
    if (working.length === 0) throw new TransientError(failures.map(({ fault }) => fault).join(" "));
    for (const failure of failures) {
      print(`That did not reach ${failure.channel.name}. ${failure.fault}`);
      await this.tellOfFailure(failure, working).catch((error) => print(messageOf(error)));
    }
  }

  /** Once a day at most, the channels that work say that another does not. */
  private async tellOfFailure({ channel, fault }: Delivery, working: Channel[]): Promise<void> {
    const { ledger, now, flag } = this.home;
    const key = "channel-failing";
    const last = await ledger.get<{ at: number }>("messages", key);
    if (last && now() - last.value.at < DAY) return;
    if (!(await ledger.put("messages", key, { at: now() }, last?.version))) return;
    await sendToEach(working, {
      isAlert: true,
      subject: `[dawnpost] A message did not reach ${channel.name}`,
      body: `${fault}\n\nIt is not sent again. Test every channel with: dawnpost doctor --smoke ${flag}`,
    });
  }
}
