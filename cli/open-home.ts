import { isatty } from "node:tty";
import type { Platform } from "../functions/platform/seams.js";
import type { Home, Options } from "./home.js";

/** A person may type the same command as a timer, but does so at a terminal. */
const hasTerminal = () => [0, 1, 2].some((descriptor) => isatty(descriptor));

export async function openHome(options: Options, { isTimersCommand = false, isWatchdog = false } = {}): Promise<Home> {
  const isTimer = isTimersCommand && !hasTerminal();
  if (options.env === undefined)
    return (await import("./local-home.js")).localHome(options.dir ?? ".", { isTimer, isWatchdog });
  return (await import("./aws-home.js")).awsHome(options.env, options);
}

export const openSite = async (options: Options): Promise<Platform> => (await openHome(options)).site();
