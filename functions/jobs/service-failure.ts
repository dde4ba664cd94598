import { oneLine } from "../platform/text.js";
import { span } from "../platform/time.js";

// When a container or a chain fails, Step Functions gives all that it knows of it as the cause, with its input and
// environment. Only the fields named here may reach a line.

/** What a Catch hands on. */
interface Caught {
  Error?: string;
  Cause?: string;
}

/** ECS's description of a task. */
interface Task {
  TaskArn: string;
  StopCode?: string;
  StoppedReason?: string;
  Containers?: { Name: string; ExitCode?: number; Reason?: string }[];
}

/** What is known of a job's container before it runs. */
export interface ContainerFacts {
  name: string;
  timeoutSeconds: number;
  logGroup?: string;
  streamPrefix?: string;
}

/** The cause with which an attempt at a job's container ends. */
interface FailedAttempt {
  container: ContainerFacts;
  error: Caught;
  /** The cluster's recent tasks, by status. Those of other runs are empty. */
  stopped?: { TaskArn?: string; CreatedAt?: string }[][];
  stopError?: Caught;
}

type ReasonIn = (name: string | undefined, cause: string | undefined) => string;

/** Leaves room in the line for where the log is. */
const MAX_REASON = 250;
const SIGNALS: Record<number, string> = { 137: "killed", 139: "segmentation fault", 143: "told to stop" };

function objectIn(cause: string | undefined): Record<string, unknown> | undefined {
  try {
    return JSON.parse(cause ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

function taskIn(cause: string | undefined): Task | undefined {
  const described = objectIn(cause);
  return typeof described?.TaskArn === "string" ? (described as unknown as Task) : undefined;
}

const neverStarted = (task: Task) => task.StopCode === "TaskFailedToStart";

function endOf(task: Task, ownName?: string): string {
  const containers = task.Containers ?? [];
  const own = containers.find(({ Name }) => Name === ownName);
  const failing = containers.filter(({ ExitCode, Reason }) => ExitCode || Reason);
  const container = failing.find((other) => other === own) ?? failing[0] ?? own;
  const exitedByItself = task.StopCode === "EssentialContainerExited";
  const taskReason = exitedByItself ? undefined : task.StoppedReason;
  const given = oneLine(container?.Reason ?? taskReason ?? "", MAX_REASON).replace(/\.$/, "");
  const subject = container && containers.length > 1 ? `The container "${container.Name}"` : "The container";
  if (neverStarted(task)) return `${subject} never started: ${given || "ECS gave no reason"}.`;

  const code = container?.ExitCode;
  if (code === undefined) return `${subject} ended with no exit code: ${given || "ECS gave no reason"}.`;
  const reason = given.includes("OutOfMemory") ? "out of memory" : given || SIGNALS[code];
  const ending = exitedByItself ? "exited" : "was stopped, and exited";
  return `${subject} ${ending} with code ${code}${reason ? `: ${reason}` : ""}.`;
}

function logOf({ name, logGroup, streamPrefix }: ContainerFacts, taskArn: string | undefined): string {
  const id = taskArn?.split("/").at(-1);
  if (!logGroup) return `It has no log in CloudWatch${id ? `; its ECS task is ${id}` : ""}.`;
  return `Its log: CloudWatch group ${logGroup}, stream ${streamPrefix}/${name}/${id ?? "*"}`;
}

function latestTaskArn({ stopped = [] }: FailedAttempt): string | undefined {
  const own = stopped.flat().filter(({ TaskArn }) => TaskArn);
  return own.sort((a, b) => Date.parse(a.CreatedAt ?? "") - Date.parse(b.CreatedAt ?? "")).at(-1)?.TaskArn;
}

function describeAttempt(attempt: FailedAttempt): string {
  const { container, error, stopError } = attempt;
  const task = taskIn(error.Cause);
  if (task && neverStarted(task)) return endOf(task, container.name);
  if (task) return `${endOf(task, container.name)} ${logOf(container, task.TaskArn)}`;

  const taskArn = latestTaskArn(attempt);
  const fate = stopError ? "It may still be running: stop it in ECS before you run the job again." : "It was stopped.";
  const aftermath = `${fate} ${logOf(container, taskArn)}`;
  if (error.Error === "States.Timeout") {
    return `The container ran past its timeout of ${span(container.timeoutSeconds * 1000)}. ${aftermath}`;
  }
  // ECS's refusal is a sentence, or a list of reasons. A description that was cut short is not shown.
  const isShown = error.Cause && !error.Cause.startsWith("{");
  const refusal = oneLine(isShown ? `${error.Error}: ${error.Cause}` : `${error.Error}`, MAX_REASON);
  if (taskArn || stopError) return `The container could not be followed (${refusal}). ${aftermath}`;
  return `The container never started: ${refusal}`;
}

/** Says why a container or a chain failed, and leaves any other failure to `otherwise`. */
export function serviceFailure(name: string | undefined, cause: string | undefined, otherwise: ReasonIn): string {
  const described = objectIn(cause);
  if (!described) {
    const isCutShort = cause?.startsWith('{"');
    return otherwise(name, isCutShort ? undefined : cause);
  }
  if (described.container && described.error) return describeAttempt(described as unknown as FailedAttempt);
  const task = taskIn(cause);
  if (task) return `${endOf(task)} Its ECS task is ${task.TaskArn.split("/").at(-1)}.`;
  if (!described.ExecutionArn) return otherwise(name, cause);

  if (described.Status === "TIMED_OUT") return "The chain ran past its timeout.";
  if (described.Status === "ABORTED") return "The chain's execution was stopped.";
  const inner = described as Caught;
  return serviceFailure(inner.Error ?? name, inner.Cause, otherwise);
}
