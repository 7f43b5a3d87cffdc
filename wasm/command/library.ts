// The engine for scripts that run many analyses in one process: the benchmarks and the simulations.
export { Pool } from "../pool.ts";
export { ask, Refusal } from "../protocol.ts";
export { loadFile } from "../reading/load.ts";
export { startEngine } from "./node_hosts.ts";
