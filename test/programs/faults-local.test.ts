import { testEveryScenario } from "../faults/sweep.js";

testEveryScenario("local", 1);
