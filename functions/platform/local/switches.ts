import { update } from "../records.js";
import type { Ledger, Parameters } from "../seams.js";

interface Switch {
  /** Unset once it has been removed. */
  value?: string;
}

const GROUP = "switches";
const isSwitch = (name: string) => !name.startsWith("secrets/");

/**
 * Parameters whose switches, such as a pause, are also noted in the ledger, which has the last word. A backup that is
 * refreshed by copying keeps the file of a pause that has ended, and would stay paused once it was restored.
 */
export class ParametersWithSwitches implements Parameters {
  constructor(
    private readonly files: Parameters,
    private readonly ledger: Ledger,
  ) {}

  async get(name: string): Promise<string | undefined> {
    const noted = isSwitch(name) ? await this.ledger.get<Switch>(GROUP, name) : undefined;
    return noted ? noted.value.value : this.files.get(name);
  }

  async create(name: string, value: string): Promise<string> {
    const inFile = await this.files.create(name, value);
    if (!isSwitch(name)) return inFile;
    const noted = await update<Switch>(this.ledger, GROUP, name, (current) => ({
      value: current ? (current.value ?? value) : inFile,
    }));
    return noted?.value ?? value;
  }

  async remove(name: string): Promise<void> {
    if (isSwitch(name)) await update<Switch>(this.ledger, GROUP, name, () => ({}));
    await this.files.remove(name);
  }
}
