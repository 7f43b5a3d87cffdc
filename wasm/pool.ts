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
/** Work that is done sooner than this would not repay the start of other workers. */
const aloneMilliseconds = 120;
/** A worker needs about ten times the bytes of its columns, and together they should stay within this. */
const memoryBudget = 4e9;

/** The workers other than the lead: there once they are wanted, and each when it is up to date. */
type Helpers = Promise<Promise<Host>[]>;

function ignore() {}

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
    let recruiting: ReturnType<typeof setTimeout> | undefined;
    signal?.addEventListener("abort", close);
    try {
      let bytes = this.lead ? undefined : await columns();
      signal?.throwIfAborted();
      const lead = this.host(0);
      const { result: stages } = await ask(lead, "open", request, bytes);
      if (stages.length > 0 && this.size > 1) bytes ??= await columns();

      let helpers: Helpers = new Promise((resolve) => {
        if (stages.length > 0 && bytes)
          recruiting = setTimeout(
            (shared) => resolve(this.recruit(request, shared)),
            aloneMilliseconds,
            bytes,
          );
      });
      for (const [stage, plan] of stages.entries()) {
        if (plan.refines && onProvisional) onProvisional((await ask(lead, "report", {})).result);
        // The lead keeps what it works out for a report, so it does that while the others get on.
        else if (plan.refines)
          helpers.then(async (all) => all.length > 0 && ask(lead, "report", {})).catch(ignore);

        const results = await mapStage(stage, plan, lead, helpers, onProgress);
        if (stage < stages.length - 1)
          helpers = brought(helpers, (host) => ask(host, "reduce", { stage }, results));
        else clearTimeout(recruiting);
        await ask(lead, "reduce", { stage }, results);
      }
      return (await ask(lead, "report", {})).result;
    } finally {
      clearTimeout(recruiting);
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

  private recruit(request: AnalysisRequest, bytes: Bytes): Helpers {
    const count =
      this.hosts.length > 0 ? Math.min(this.size, Math.floor(memoryBudget / (10 * bytes.length))) - 1 : 0;
    const started = Array.from({ length: Math.max(count, 0) }, async (_, index) => this.host(index + 1));
    return brought(Promise.resolve(started), (host) => ask(host, "open", request, bytes));
  }

  private host(index: number): Host {
    this.hosts[index] ??= (index === 0 && this.lead) || this.startHost();
    return this.hosts[index];
  }
}

/** Each helper once it has also taken this step. One that fails is heard of by the stage that waits for it. */
async function brought(helpers: Helpers, step: (host: Host) => Promise<unknown>): Helpers {
  return (await helpers).map((helper) => {
    const ready = helper.then(async (host) => {
      await step(host);
      return host;
    });
    ready.catch(ignore);
    return ready;
  });
}

async function mapStage(
  stage: number,
  { label, count }: Stage,
  lead: Host,
  helpers: Helpers,
  onProgress: RunListeners["onProgress"],
): Promise<Bytes> {
  const started = performance.now();
  const chunks: Promise<{ bulk: Bytes }>[] = [];
  let next = 0;
  let done = 0;

  onProgress?.({ label, done, count, secondsLeft: Number.NaN });
  await new Promise<void>((resolve, reject) => {
    const fail = (error: unknown) => {
      next = count;
      reject(error);
    };

    async function work(host: Host) {
      for (let size = 1; next < count; ) {
        const asked = performance.now();
        size = Math.min(size, count - next);
        const chunk = ask(host, "map", { stage, first: next, count: size });
        chunks.push(chunk);
        next += size;
        await chunk;
        done += size;
        const now = performance.now();
        onProgress?.({ label, done, count, secondsLeft: (((now - started) / done) * (count - done)) / 1000 });
        size = Math.ceil(size * Math.min(chunkMilliseconds / (now - asked), 4));
        if (done === count) resolve();
      }
    }

    work(lead).catch(fail);
    helpers.then((all) => Promise.all(all.map((helper) => helper.then(work)))).catch(fail);
  });
  const parts = (await Promise.all(chunks)).map((chunk) => chunk.bulk);
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
