import type { DoctorCheck } from "../doctor.js";
import type { Ledger } from "../seams.js";
import { FolderLedger } from "./folder-ledger.js";

/** For a ledger in a folder, a check that reads every entry. Any other ledger needs none. */
export function ledgerChecks(ledger: Ledger): DoctorCheck[] {
  if (!(ledger instanceof FolderLedger)) return [];
  const run = async () => {
    const faults = await ledger.faults();
    if (faults.length > 0) throw new Error(faults.join("\n"));
    return "Every entry can be read.";
  };
  return [{ name: "ledger", run }];
}
