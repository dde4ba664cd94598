import { testEveryScenario } from "../faults/sweep.js";

testEveryScenario("aws", Number(process.env.FAULTS_NTH ?? 3));
