import { useEffect, useState } from "preact/hooks";
import { ask, type Host, type Operations, type Refusal } from "../../wasm/protocol.ts";
import { asRefusal } from "../ui/problem.tsx";

/**
 * The engine's answer to a request, which follows it as it changes; until `isCurrent`, the one before.
 * Nothing is asked without a host. It is asked again when `basis` changes. A change waits for `pause`
 * milliseconds, to pass over a number that is still being typed.
 */
export function useAnswer<Name extends keyof Operations>(
  host: Host | undefined,
  operation: Name,
  request: Operations[Name][0],
  { basis, pause = 0 }: { basis?: unknown; pause?: number } = {},
) {
  const key = JSON.stringify(request);
  const [last, setLast] = useState<{ key?: string; answer?: Operations[Name][1]; refusal?: Refusal }>({});
  useEffect(() => {
    if (!host) return setLast({});
    const start = () =>
      ask(host, operation, request).then(
        ({ result }) => setLast({ key, answer: result }),
        (error) => setLast({ key, refusal: asRefusal(error) }),
      );
    const timer = setTimeout(start, last.key ? pause : 0);
    return () => clearTimeout(timer);
  }, [host, operation, key, basis]);
  const { answer, refusal } = host ? last : { answer: undefined, refusal: undefined };
  return { answer, refusal, isCurrent: last.key === key };
}
