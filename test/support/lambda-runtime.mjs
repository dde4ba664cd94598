// Lambda's Node runtime, as far as a handler can tell: one warm process, and one event at a time.
const [file, name] = process.env._HANDLER.split(".");
const handler = (await import(`${process.cwd()}/${file}.mjs`))[name];

process.on("message", async ({ event, deadline }) => {
  try {
    const result = await handler(event, { getRemainingTimeInMillis: () => deadline - Date.now() });
    process.send({ result: result ?? null });
  } catch ({ name, message, stack }) {
    process.send({ error: { errorType: name, errorMessage: message, trace: stack.split("\n") } });
  }
});
process.send("ready");
