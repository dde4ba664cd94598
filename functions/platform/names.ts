// Names that the stack creates and the running code looks up.

/** Environment and job names. They hold no `_`, so a state machine's name splits one way only. Two fit in a schedule's name. */
export const NAME = /^[a-z][a-z\d-]{0,26}$/;
export const NAME_RULE = "up to 27 lower-case letters, digits and hyphens, starting with a letter";

export const parameterPath = (env: string, name: string): string => `/dawnpost/${env}/${name}`;
export const machineName = (env: string, job: string): string => `dawnpost_${env}_${job}`;
export const metricNamespace = (env: string): string => `dawnpost/${env}`;

/** The parameter `monitor`. */
export interface MonitorResources {
  table: string;
  topic: string;
  /** A state machine's ARN, up to the job's name. */
  machines: string;
}

/** The parameter `site`. A git target has no site bucket or distribution. */
export interface SiteResources {
  contentBucket: string;
  siteBucket?: string;
  distribution?: string;
  url: string;
  reviewUrl?: string;
}

/** Where `dawnpost serve` listens unless it is told otherwise. */
export const LOCAL_URL = "http://localhost:4321/";

/** No page of a site can have this name, since a slug has no underscore. */
export const DESK_FOLDER = "_desk/";

/** The address below which the desk and the drafts' links are. It ends in `/`. */
export const ownersUrlOf = ({ reviewUrl }: { reviewUrl?: string }): string =>
  (reviewUrl ?? LOCAL_URL).replace(/\/*$/, "/");

type WithSite = { site: { title: string; url?: string } };

export const siteUrlOf = ({ site }: WithSite): string => site.url ?? LOCAL_URL;

export const basePathOf = (settings: WithSite): string => new URL(siteUrlOf(settings)).pathname;
