import type { Platform } from "../functions/platform/seams.js";
import type { Home, Options } from "./home.js";

export async function openHome(options: Options): Promise<Home> {
  if (options.env === undefined) return (await import("./local-home.js")).localHome(options.dir ?? ".");
  return (await import("./aws-home.js")).awsHome(options.env, options);
}

export const openSite = async (options: Options): Promise<Platform> => (await openHome(options)).site();
