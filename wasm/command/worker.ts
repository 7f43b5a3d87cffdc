import { parentPort } from "node:worker_threads";
import { localHost } from "../local_host.ts";
import { serve } from "../worker_host.ts";

parentPort?.on(
  "message",
  serve(localHost, (message, transfer) => parentPort?.postMessage(message, transfer)),
);
