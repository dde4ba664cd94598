/** The SDK sets no timeout, and without the last option it only warns when one passes. */
export const clientConfig = () => ({
  requestHandler: { connectionTimeout: 5000, requestTimeout: 60_000, throwOnRequestTimeout: true },
});

export const statusOf = (error: unknown): number | undefined =>
  (error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode;

/** For `.catch`: turns the named errors into undefined. */
export const tolerate =
  (...names: string[]) =>
  (error: Error): undefined => {
    if (!names.includes(error.name)) throw error;
  };
