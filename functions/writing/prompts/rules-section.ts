/** The owner's rules, in the same words for the writer and the judge. */
export function rulesSection(rules: string[]): string {
  const items = rules.map((rule) => `- ${rule}`);
  return ["Editorial rules, from the site's owner", ...items].join("\n");
}
