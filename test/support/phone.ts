import { spawn } from "node:child_process";
import { once } from "node:events";
import { HtmlValidate } from "html-validate";
import { expect, onTestFinished } from "vitest";
import { accessibilityProblems, launchBrowser } from "./browser.js";
import { MODEL, startWorld } from "./world.js";

const WIDTH = 360;
const validator = new HtmlValidate({ extends: ["html-validate:standard"] });

/** The controls that are smaller than a fingertip. A link within a sentence is exempt. */
function smallTargets() {
  const controls = document.querySelectorAll("button, summary, label, .desk a:not(.preamble a), .masthead a");
  const isSmall = ({ width, height }) => width > 0 && Math.min(width, height) < 43.5;
  return [...controls].filter((each) => isSmall(each.getBoundingClientRect())).map(({ outerHTML }) => outerHTML);
}

/** A site under `dawnpost serve`, and a phone's browser. Set SCREENSHOTS to a folder to see the pages. */
export async function siteOnPhone(settings = {}, options = {}) {
  const world = await startWorld("local", { writer: MODEL, review: "first-week", ...settings }, { start: null });
  const server = spawn(process.execPath, ["dist/cli/main.js", "serve", "--port", "0", "--dir", world.dir]);
  server.stderr.resume();
  const origin = /http\S+/.exec(await once(server.stdout, "data"))[0].replace("localhost", "127.0.0.1");
  const browser = await launchBrowser();
  onTestFinished(() => server.kill() && browser.close());
  const viewport = { width: WIDTH, height: 780 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 2, hasTouch: true, isMobile: true, ...options });
  page.setDefaultTimeout(20_000);

  const complaints = [];
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("response", async (response) => {
    if (response.request().resourceType() !== "document") return;
    const { results } = await validator.validateString(await response.text().catch(() => ""));
    complaints.push(...results.flatMap(({ messages }) => messages.map(({ message }) => message)));
  });

  const open = (url) => page.goto(new URL(url).href.replace(new URL(url).origin, new URL(origin).origin));
  const shoot = (name, fullPage = false) =>
    process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage });
  return {
    world,
    page,
    origin,
    shoot,
    tap: (text) => page.getByText(text, { exact: true }).filter({ visible: true }).first().tap(),
    see: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    openDraft: async () => open(JSON.parse((await world.cli("review", "list", "--json")).stdout)[0].url),
    openSignIn: async () => open((await world.cli("desk")).stdout.trim()),
    async expectSound() {
      await page.waitForLoadState();
      const problems = [...(await accessibilityProblems(page)), ...(await page.evaluate(smallTargets))];
      expect([...complaints, ...problems], page.url()).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(WIDTH);
    },
  };
}
