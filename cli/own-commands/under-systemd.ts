/** True if systemd started this very process. Any program below a service inherits the variables. */
export function isSystemdService(): boolean {
  const { SYSTEMD_EXEC_PID: startedPid, INVOCATION_ID: invocation } = process.env;
  // systemd names the process since version 248.
  return startedPid ? Number(startedPid) === process.pid : Boolean(invocation) && process.ppid === 1;
}
