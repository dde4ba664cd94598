// Formatting as OpenDocument resolves it: by a style, the styles that it is based on, and its family's default.
import { child, type Element, find } from "../tree.js";

const LONGEST_CHAIN = 16;

export class OdtStyles {
  private readonly named = new Map<string, Element>();
  private readonly defaults = new Map<string | undefined, Element>();

  constructor(parts: Element[]) {
    for (const style of parts.flatMap((part) => find(part, ({ name }) => /^(default-|list-)?style$/.test(name)))) {
      const { family = "list", name } = style.attributes;
      if (style.name === "default-style") this.defaults.set(family, style);
      else this.named.set(`${family} ${name}`, style);
    }
  }

  /** A style and those that it is based on, nearest first. */
  chain(family: string, name: string | undefined): Element[] {
    const chain: Element[] = [];
    let style = this.named.get(`${family} ${name}`);
    while (style && chain.length < LONGEST_CHAIN) {
      chain.push(style);
      style = this.named.get(`${family} ${style.attributes["parent-style-name"]}`);
    }
    return chain;
  }

  /** Returns a function that gives one of an element's properties of a `kind`, such as its text properties. */
  propertiesOf(element: Element, family: string, kind = family): (name: string) => string | undefined {
    const styles = [...this.chain(family, element.attributes["style-name"]), this.defaults.get(family)];
    const sets = styles.map((style) => child(style, `${kind}-properties`)?.attributes);
    return (name) => sets.find((set) => set?.[name] !== undefined)?.[name];
  }
}
