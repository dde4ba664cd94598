import { describe, expect, test } from "vitest";
import { serve } from "../support/http.js";
import { nameOfRequest, useWordPress } from "../support/wordpress.js";
import { LOGIN_PASSWORD } from "../support/wordpress-server.mjs";
import { MODEL, note } from "../support/world.js";

const { blog } = useWordPress();

const WRONG_PASSWORD = "abcd efgh ijkl mnop qrst uvwx";
const isToApi = (request) => !nameOfRequest(request).startsWith("page ");

function stripAuthorization({ wordpress }) {
  wordpress.around = ({ headers: { authorization, ...headers }, ...request }, pass) => pass({ ...request, headers });
}

const turnXmlRpcOff = ({ wordpress }) =>
  wordpress.addPlugin("no-rpc", "add_filter('xmlrpc_enabled', '__return_false');");

/** What doctor's checks of WordPress say, unless they pass. */
async function findingsOf(world) {
  const checks = JSON.parse((await world.cli("doctor", "--json")).stdout);
  return checks.filter(({ name, status }) => name.startsWith("WordPress") && status !== "ok");
}

const failuresOf = async (world) => (await findingsOf(world)).filter(({ status }) => status === "failed");

describe("doctor", () => {
  const FAULTS = {
    "a wrong password": [
      ({ wordpress, world }) => wordpress.givePasswordTo(world, WRONG_PASSWORD),
      /^The password is wrong, .*add an application password/,
    ],
    "the password for signing in": [
      ({ wordpress, world }) => wordpress.givePasswordTo(world, LOGIN_PASSWORD),
      /the one that you sign in with does not work/,
    ],
    "no password": [({ wordpress, world }) => wordpress.givePasswordTo(world, ""), /Set DAWNPOST_WORDPRESS_PASSWORD/],
    "a host that strips the header": [stripAuthorization, /^The password is right, but your host strips.*SetEnvIf/],
    "that host, with XML-RPC off": [
      (site) => [stripAuthorization(site), turnXmlRpcOff(site)],
      /If Tools > Site Health says.*Otherwise the password is wrong/,
    ],
    "a firewall in front of the API": [
      ({ wordpress }) => {
        wordpress.around = (request, pass) => (isToApi(request) ? [403, "<h1>Forbidden</h1>"] : pass());
      },
      /the API is blocked.*allow the REST API/,
    ],
    "a plugin that turns the API off": [
      ({ wordpress }) =>
        wordpress.addPlugin(
          "no-api",
          "add_filter('rest_authentication_errors', fn() => new WP_Error('rest_disabled', 'Off', ['status' => 401]));",
        ),
      /the API is blocked.*allow the REST API/,
    ],
    "a plugin that turns application passwords off": [
      ({ wordpress }) =>
        wordpress.addPlugin("no-passwords", "add_filter('wp_is_application_passwords_available', '__return_false');"),
      /^Application passwords are turned off/,
    ],
  };

  test.each(Object.keys(FAULTS))("names %s, with its remedy", async (name) => {
    const [cause, words] = FAULTS[name];
    const site = await blog();
    cause(site);
    expect(await failuresOf(site.world)).toMatchObject([
      { name: "WordPress sign-in", detail: expect.stringMatching(words) },
    ]);
  });

  test("names a role that cannot publish", async () => {
    const { world } = await blog({ role: "contributor" });
    const detail = expect.stringMatching(/contributor, which cannot publish.*the role Editor/);
    expect(await failuresOf(world)).toMatchObject([{ name: "WordPress role", detail }]);
  });

  test("passes a sound site and changes nothing there, but notes another time zone", async () => {
    const { wordpress, world } = await blog();
    expect(await findingsOf(world)).toEqual([]);
    await wordpress.setOption("timezone_string", "Europe/London");
    expect(await findingsOf(world)).toMatchObject([{ name: "WordPress time zone", status: "unchecked" }]);
    expect(wordpress.requests.filter(({ method }) => method !== "GET")).toEqual([]);
  });
});

describe("the password", () => {
  test("fails a run before the model is paid if it is wrong, and shows nowhere although the server repeats it", async () => {
    const { wordpress, world } = await blog({ writer: MODEL });
    wordpress.givePasswordTo(world, WRONG_PASSWORD);
    await world.drop("a.md", note("Alder"));
    expect(await world.run()).toMatch(/^\[failed\] .*did not accept the sign-in/);
    wordpress.around = ({ headers }) => [400, JSON.stringify({ code: "odd", message: headers.authorization })];
    const line = await world.run();
    expect(line).toMatch(/^\[failed\] .*400 \(odd\)/);

    const encoded = wordpress.requests.at(-1).headers.authorization.replace("Basic ", "");
    const told = JSON.stringify([line, world.logs, world.history, world.messages]);
    expect([WRONG_PASSWORD, encoded].filter((secret) => told.includes(secret))).toEqual([]);
    expect(world.model.requests).toEqual([]);
  });

  test.each([301, 307])("does not follow a %i", async (status) => {
    const { wordpress, world } = await blog();
    const elsewhere = await serve();
    wordpress.around = (request, pass) =>
      request.url === "/" ? pass() : [status, "", { location: elsewhere.url + request.url }];
    await world.drop("a.md", note("Alder"));
    expect(await world.run()).toContain(`It leads to ${elsewhere.url}/, and the password never follows a redirect`);
    expect(await failuresOf(world)).toHaveLength(1);
    expect(elsewhere.requests).toEqual([]);
  });
});
