/** One line of `dawnpost doctor`. */
export interface DoctorCheck {
  name: string;
  /** Gives what it found, or throws what is wrong together with the remedy. */
  run(): Promise<string>;
}

/** Thrown by a check that cannot tell. */
export class UncheckedError extends Error {
  override name = "UncheckedError";
}
