// Debian's WordPress, with a database and a copy of its files in one folder. It reaches nothing but its own socket.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { userInfo } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const run = promisify(execFile);

export const ROLES = ["administrator", "editor", "author", "contributor"];
export const LOGIN_PASSWORD = "not-an-application-password";

const configFor = (socket) => `<?php
define('DB_NAME', 'blog');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:${socket}');
define('DB_CHARSET', 'utf8mb4');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('WP_ENVIRONMENT_TYPE', 'local');
define('WP_HOME', 'http://' . ($_SERVER['HTTP_HOST'] ?? '127.0.0.1'));
define('WP_SITEURL', WP_HOME);
$table_prefix = 'wp_';
// WP_HTTP_BLOCK_EXTERNAL still allows requests to the site's own host.
$refuse = fn() => new WP_Error('http_request_not_executed', 'This site makes no requests.');
$GLOBALS['wp_filter']['pre_http_request'][10][] = ['function' => $refuse, 'accepted_args' => 0];
defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');
require ABSPATH . 'wp-settings.php';`;

/** What a web server's rewrite rules do: a file that exists is served, and all else goes to WordPress. */
const ROUTER = `<?php
$path = $_SERVER['DOCUMENT_ROOT'] . urldecode(parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH));
if (file_exists($path)) return false;
$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php';
require $_SERVER['DOCUMENT_ROOT'] . '/index.php';`;

/** It makes a user of each role, named after it, and prints their application passwords. */
const INSTALL = `
define('WP_INSTALLING', true);
function wp_mail() {}
require 'wp-load.php';
require 'wp-admin/includes/upgrade.php';
wp_install('Field Notes', 'administrator', 'administrator@example.com', true, '', '${LOGIN_PASSWORD}');
wp_delete_post(1, true);
update_option('show_avatars', 0);
foreach (${JSON.stringify(ROLES)} as $role) {
  $user = ['user_login' => $role, 'user_pass' => '${LOGIN_PASSWORD}', 'role' => $role];
  $id = username_exists($role) ?: wp_insert_user($user);
  [$password] = WP_Application_Passwords::create_new_application_password($id, ['name' => 'dawnpost']);
  $passwords[$role] = WP_Application_Passwords::chunk_password($password);
}
echo json_encode($passwords);`;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function until(what, isReady) {
  for (let tries = 0; !(await isReady()); tries++) {
    if (tries === 600) throw new Error(`${what} did not start.`);
    await sleep(100);
  }
}

async function startDatabase(dir, socket) {
  const options = ["--no-defaults", `--datadir=${dir}/data`, `--user=${userInfo().username}`];
  await run("mariadb-install-db", [...options, "--skip-test-db"]);
  // Its tables can be copied much faster than InnoDB's.
  const engine = "--default-storage-engine=MyISAM";
  const alone = [`--socket=${socket}`, "--skip-networking", "--skip-grant-tables"];
  const server = spawn("/usr/sbin/mariadbd", [...options, engine, ...alone], { stdio: "ignore" });
  await until("MariaDB", () => existsSync(socket));
  return server;
}

export async function startWordPressServer(dir) {
  const socket = `${dir}/database.sock`;
  const root = `${dir}/www`;
  const database = await startDatabase(dir, socket);
  const client = [
    "--no-defaults",
    `--socket=${socket}`,
    "--skip-column-names",
    "--raw",
    "--default-character-set=utf8mb4",
  ];
  const sql = async (statements) => (await run("mariadb", [...client, "-e", statements], { maxBuffer: 1e9 })).stdout;
  await sql("CREATE DATABASE blog CHARACTER SET utf8mb4");

  await run("cp", ["-rL", "/usr/share/wordpress", root]);
  writeFileSync(`${root}/wp-config.php`, configFor(socket));
  writeFileSync(`${dir}/router.php`, ROUTER);
  const changing = ["uploads", "mu-plugins"];
  for (const folder of changing) mkdirSync(`${root}/wp-content/${folder}`);
  const runPhp = async (code) => (await run("php", ["-d", "display_errors=stderr", "-r", code], { cwd: root })).stdout;
  const passwords = JSON.parse(await runPhp(INSTALL));
  const tables = (await sql("SHOW TABLES FROM blog")).trim().split("\n");

  const port = await freePort();
  const settings = ["opcache.enable_cli=1", "opcache.revalidate_freq=0"].flatMap((setting) => ["-d", setting]);
  const web = spawn("php", [...settings, "-S", `127.0.0.1:${port}`, "-t", root, `${dir}/router.php`], {
    stdio: "ignore",
  });
  await until("PHP", () => fetch(`http://127.0.0.1:${port}/readme.html`).catch(() => false));

  let copies = 0;
  /** Saves the database, the uploads and the plugins, and gives the function that brings them back. */
  async function checkpoint() {
    const copy = `copy${++copies}`;
    const save = tables.map((table) => `CREATE TABLE ${copy}.${table} SELECT * FROM blog.${table};`);
    await sql(`SET sql_mode = ''; CREATE DATABASE ${copy}; ${save.join("")}`);
    for (const folder of changing)
      cpSync(`${root}/wp-content/${folder}`, `${dir}/${copy}/${folder}`, { recursive: true });
    return async () => {
      const load = tables.map((table) => `TRUNCATE ${table}; INSERT INTO ${table} SELECT * FROM ${copy}.${table};`);
      await sql(`SET sql_mode = ''; USE blog; ${load.join("")}`);
      for (const folder of changing) rmSync(`${root}/wp-content/${folder}`, { recursive: true });
      cpSync(`${dir}/${copy}`, `${root}/wp-content`, { recursive: true });
    };
  }

  return {
    port,
    root,
    passwords,
    sql,
    checkpoint,
    /** Runs PHP with WordPress loaded, and gives what it prints. */
    php: (code) => runPhp(`require 'wp-load.php'; ${code}`),
    async stop() {
      const ended = [web, database].map((server) => once(server, "exit"));
      for (const server of [web, database]) server.kill("SIGKILL");
      await Promise.all(ended);
    },
  };
}
