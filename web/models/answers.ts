import { useEffect, useState } from "preact/hooks";
import { ask, type Host, type Operations, type Refusal } from "../../wasm/protocol.ts";
import { asRefusal } from "../ui/problem.tsx";

/**
 * The engine's answer to a request, which follows it as it changes; until then, the answer before.
 * Nothing is asked without a host. It is asked again when `basis` changes.
 */
export function useAnswer<Name extends keyof Operations>(
  host: Host | undefined,
  operation: Name,
  request: Operations[Name][0],
  basis?: unknown,
): { answer?: Operations[Name][1]; refusal?: Refusal } {
  const [last, setLast] = useState<{ answer?: Operations[Name][1]; refusal?: Refusal }>({});
  useEffect(() => {
    if (!host) return setLast({});
    ask(host, operation, request).then(
      ({ result }) => setLast({ answer: result }),
      (error) => setLast({ refusal: asRefusal(error) }),
    );
  }, [host, operation, JSON.stringify(request), basis]);
  return host ? last : {};
}
