import fc from "fast-check";

// No test may reach AWS, whatever the developer's shell holds. Tests point the endpoint at their own servers.
for (const name of Object.keys(process.env)) if (/^(AWS|DAWNPOST)_/.test(name)) delete process.env[name];
Object.assign(process.env, {
  AWS_ENDPOINT_URL: "http://127.0.0.1:9",
  AWS_REGION: "eu-central-1",
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_CONFIG_FILE: "/dev/null",
  AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
  CDK_DISABLE_CLI_TELEMETRY: "true",
});

fc.configureGlobal({ seed: 2027 });
