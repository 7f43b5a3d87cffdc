import { localHost } from "../../wasm/local_host.ts";
import { serve } from "../../wasm/worker_host.ts";

const receive = serve(localHost, (message, transfer) => self.postMessage(message, { transfer }));
self.onmessage = (event) => receive(event.data);
