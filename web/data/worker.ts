// The worker that reads a file and owns its cohort.
import { localHost } from "../../wasm/local_host.ts";
import { readingHost } from "../../wasm/reading/load.ts";
import { serve } from "../../wasm/worker_host.ts";

const receive = serve(
  (compiled) => readingHost(localHost(compiled)),
  (message, transfer) => self.postMessage(message, { transfer }),
);
self.onmessage = (event) => receive(event.data);
