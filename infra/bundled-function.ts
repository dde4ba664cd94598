import { Duration, RemovalPolicy } from "aws-cdk-lib";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Architecture, Code, Function as LambdaFunction, Runtime } from "aws-cdk-lib/aws-lambda";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import { packagePath } from "../functions/platform/package.js";

export interface BundledFunctionProps {
  /** The file's name in functions/lambda. */
  entry: string;
  environmentName: string;
  seconds: number;
  memoryMb?: number;
}

/** One of dawnpost's own functions. Its role can write its log, and nothing else until something is granted. */
export class BundledFunction extends Construct {
  readonly lambda: LambdaFunction;

  constructor(scope: Construct, id: string, { entry, environmentName, seconds, memoryMb = 512 }: BundledFunctionProps) {
    super(scope, id);
    const logGroup = new LogGroup(this, "Logs", {
      retention: RetentionDays.THREE_MONTHS,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    this.lambda = new LambdaFunction(this, "Function", {
      description: `dawnpost ${environmentName}: ${entry}`,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: Code.fromAsset(packagePath("dist/lambda")),
      handler: `${entry}.handler`,
      timeout: Duration.seconds(seconds),
      memorySize: memoryMb,
      environment: { DAWNPOST_ENV: environmentName },
      role: new Role(this, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") }),
      logGroup,
    });
    logGroup.grantWrite(this.lambda);
  }

  allow(actions: string[], resources: string[]): void {
    if (resources.length > 0) this.lambda.addToRolePolicy(new PolicyStatement({ actions, resources }));
  }
}
