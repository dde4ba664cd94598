/** Some models put their reasoning before the answer, and end it with `</think>`. */
function withoutReasoning(reply: string): string {
  const startsWithAnswer = /^\s*[{`]/.test(reply);
  return startsWithAnswer ? reply : reply.replace(/^.*?<\/think>/s, "");
}

/** The object that starts at this brace, as far as its closing one. Braces within strings do not count. */
function objectAt(text: string, start: number): string | undefined {
  const stringOrBrace = /"(?:[^"\\\n]|\\.)*"|[{}]/g;
  stringOrBrace.lastIndex = start;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(stringOrBrace)) {
    if (token === "{") depth++;
    if (token === "}") depth--;
    if (depth === 0) return text.slice(start, index + 1);
  }
  return undefined;
}

function parsed(json = ""): object | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** The outermost JSON objects in a reply, in order. A model may put fences, remarks or a first draft around its answer. */
export function jsonObjectsIn(reply: string): object[] {
  const answer = withoutReasoning(reply);
  const objects: object[] = [];
  let endOfLast = 0;
  for (const { index } of answer.matchAll(/\{(?=\s*")/g)) {
    if (index < endOfLast) continue;
    const json = objectAt(answer, index);
    const object = parsed(json);
    if (!json || !object) continue;
    objects.push(object);
    endOfLast = index + json.length;
  }
  return objects;
}
