// Runs an analysis's stages over workers. Results are joined in index order, so their number is invisible.
import { type AnalysisRequest, ask, type Bytes, type Host, type Stage } from "./protocol.ts";
import type { Report } from "./report.ts";

export interface Progress {
  label: string;
  done: number;
  count: number;
  secondsLeft: number;
}

export interface RunListeners {
  /** Gets the point estimates before the stages that refine them. */
  onProvisional?(report: Report): void;
  onProgress?(progress: Progress): void;
  signal?: AbortSignal;
}

/** Long enough to dwarf a message's cost, and short enough for steady progress. */
const chunkMilliseconds = 40;
/** With less work left than this, another worker would cost more than it saves. */
const worthSharingMilliseconds = 250;
/** A worker needs about ten times the bytes of its columns, and together they should stay within this. */
const memoryBudget = 4e9;

export class Pool {
  /** The first leads: it writes the report, and keeps the analysis for downloads. */
  private hosts: Host[] = [];

  /**
   * @param lead An engine to lead, on which the cohort was read. Without it, the pool starts its own.
   */
  constructor(
    private readonly startHost: () => Host,
    private readonly size: number,
    private readonly lead?: Host,
  ) {}

  /** Runs one analysis at a time. `columns` gives the extracted columns, if it needs any. */
  async run(
    request: AnalysisRequest,
    columns: () => Promise<Bytes>,
    { onProvisional, onProgress, signal }: RunListeners = {},
  ): Promise<Report> {
    const close = () => this.close();
    let running = true;
    signal?.addEventListener("abort", close);
    try {
      const leadColumns = this.lead ? undefined : await columns();
      signal?.throwIfAborted();
      const lead = this.host(0);
      const { result: stages } = await ask(lead, "open", request, leadColumns);
      const results: Bytes[] = [];

      let shared: Promise<Bytes> | undefined = leadColumns && Promise.resolve(leadColumns);
      /** The other workers, each brought up to the current stage. */
      const helpers = async () => {
        shared ??= columns();
        const bytes = await shared;
        if (!running) return [];
        const count = Math.min(this.size, Math.floor(memoryBudget / (10 * bytes.length + 1))) - 1;
        return Array.from({ length: Math.max(count, 0) }, async (_, index) => {
          const helper = this.host(index + 1);
          const steps = [ask(helper, "open", request, bytes)];
          await Promise.all([
            ...steps,
            ...results.map((all, stage) => ask(helper, "reduce", { stage }, all)),
          ]);
          return helper;
        });
      };

      for (const [stage, plan] of stages.entries()) {
        if (plan.refines && onProvisional) onProvisional((await ask(lead, "report", {})).result);
        const all = await mapStage(stage, plan, lead, this.size > 1 ? helpers : undefined, onProgress);
        results.push(all);
        await ask(lead, "reduce", { stage }, all);
      }
      return (await ask(lead, "report", {})).result;
    } finally {
      running = false;
      signal?.removeEventListener("abort", close);
      // Wasm memory never shrinks, so helpers are ended rather than kept.
      for (const helper of this.hosts.splice(1)) helper.close();
    }
  }

  /** One of the last report's downloads. */
  async download(name: string): Promise<Bytes> {
    return (await ask(this.host(0), "download", { name })).bulk;
  }

  /** Ends every worker at once. The next run starts new ones. */
  close() {
    for (const host of this.hosts.splice(0)) host.close();
  }

  private host(index: number): Host {
    this.hosts[index] ??= (index === 0 && this.lead) || this.startHost();
    return this.hosts[index];
  }
}

async function mapStage(
  stage: number,
  { label, count }: Stage,
  lead: Host,
  startHelpers: (() => Promise<Promise<Host>[]>) | undefined,
  onProgress: RunListeners["onProgress"],
): Promise<Bytes> {
  const started = performance.now();
  const chunks: Promise<{ bulk: Bytes }>[] = [];
  let next = 0;
  let done = 0;
  let working = 1;

  onProgress?.({ label, done, count, secondsLeft: Number.NaN });
  await new Promise<void>((resolve, reject) => {
    const fail = (error: unknown) => {
      next = count;
      reject(error);
    };

    async function work(host: Host) {
      while (next < count) {
        const each = done > 0 ? ((performance.now() - started) * working) / done : chunkMilliseconds;
        const size = Math.min(Math.ceil(chunkMilliseconds / each), 4 * done + 1, count - next);
        const chunk = ask(host, "map", { stage, first: next, count: size });
        chunks.push(chunk);
        next += size;
        await chunk;
        done += size;
        const left = ((performance.now() - started) / done) * (count - done);
        onProgress?.({ label, done, count, secondsLeft: left / 1000 });
        if (done === count) resolve();
        if (left > worthSharingMilliseconds && next < count) recruit().catch(fail);
      }
    }

    async function recruit() {
      const start = startHelpers;
      startHelpers = undefined;
      const joining = (await start?.())?.map(async (opening) => {
        const helper = await opening;
        working += 1;
        // Two chunks are kept under way, so that a helper never waits for this thread.
        await Promise.all([work(helper), work(helper)]);
      });
      await Promise.all(joining ?? []);
    }

    work(lead).catch(fail);
  });
  const parts = (await Promise.all(chunks)).map((chunk) => chunk.bulk);
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
