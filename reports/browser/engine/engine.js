// One of the compiled engines. The page has an instance for quick tasks, and a worker has a twin for the judge.
import { read, spans } from "#engine/records.js";
import { instantiated, work } from "#engine/worker.js";
import { load, loadBytes, unpacked } from "#shared/files.js";

/** @typedef {import("#engine/records.js").Span} Span */
/** @typedef {import("#engine/records.js").Layout} Layout */
/** @typedef {import("#engine/worker.js").Patch} Patch */

/** @type {Map<string, Promise<Engine>>} */
const engines = new Map();

/** @param {string} name */
export function loadEngine(name) {
  if (!engines.has(name)) {
    const loading = started(name);
    loading.catch(() => engines.delete(name));
    engines.set(name, loading);
  }
  return /** @type {Promise<Engine>} */ (engines.get(name));
}

/** @param {string} name */
async function started(name) {
  const given = await load(`engines/${name}`);
  const code = await unpacked(given.code);
  const room = Object.values(given.layouts).reduce((total, layout) => total + (layout?.size ?? 0) + 64, 0);
  return new Engine(given, code, room, await instantiated(code, room));
}

export class Engine {
  /**
   * @param {any} given As `site/engines.py` writes it.
   * @param {ArrayBuffer} code
   * @param {number} room
   * @param {Awaited<ReturnType<typeof instantiated>>} instance
   */
  constructor(given, code, room, instance) {
    this.given = given;
    /** @type {Record<string, Record<string, number>>} By the Python module that has them. */
    this.constants = given.constants;
    this.instance = instance;
    /** @type {Record<string, [number, Layout]>} */
    const fields = {};
    let size = 0;
    for (const [name, layout] of Object.entries(given.layouts)) {
      if (!layout) continue;
      fields[name] = [size, layout];
      size += Math.ceil(layout.size / 64) * 64;
    }
    /** Each of the entry point's records, live. */
    this.records = read({ data: instance.data, layout: { size, fields }, at: instance.free });
    this.start = { code, room };
    /** @type {Map<string, Patch[]>} */
    this.tables = new Map();
    /** @type {{ page: string, worker: string }} The table that each instance has. */
    this.set = { page: "", worker: "" };
    /** @type {{ id: number, hear?: (message: any) => void }} */
    this.asked = { id: 0 };
  }

  /**
   * numba takes each array as its fields in turn: two owners, a length, a size, the data, a shape and a stride.
   * @param {Record<string, number | bigint>} numbers
   */
  #arguments(numbers) {
    /** @type {(number | bigint)[]} */
    const values = [];
    /** @type {any} */
    const places = {};
    for (const name in this.given.layouts) {
      const [[at, size] = []] = this.given.layouts[name] ? spans(this.records, name) : [];
      places[name] = values.length;
      values.push(...(size ? [0, 0, 1n, BigInt(size), at ?? 0, 1n, BigInt(size)] : [BigInt(numbers[name] ?? 0)]));
    }
    return { values, places };
  }

  /** @param {Record<string, number | bigint>} numbers */
  call(numbers) {
    return this.instance.call(this.#arguments(numbers).values);
  }

  /**
   * Fetches what a game's record and a case hold before any position: the board, the networks and the players.
   * @param {string} file
   */
  async loadTable(file) {
    if (this.tables.has(file)) return;
    const [image, patches] = [new DataView(await loadBytes(file)), /** @type {Patch[]} */ ([])];
    let from = 0;
    for (const [[start]] of [spans(this.records.game), spans(this.records.case)]) {
      const [runs, list] = [image.getUint32(from, true), from + 4];
      from = list + 8 * runs;
      for (let run = 0; run < runs; run++) {
        const [at, size] = [0, 4].map((skip) => image.getUint32(list + 8 * run + skip, true));
        patches.push([start + at, new Uint8Array(image.buffer, from, size)]);
        from += size;
      }
    }
    this.tables.set(file, patches);
  }

  /** @param {string} file One that has been loaded. */
  sitAt(file) {
    if (this.set.page === file) return;
    const [[start], [end, size]] = [...spans(this.records.game), ...spans(this.records.case)];
    if (this.set.page) new Uint8Array(this.instance.data.buffer).fill(0, start, end + size);
    this.#patch(this.tables.get(file) ?? []);
    this.set.page = file;
  }

  /** @param {Patch[]} patches */
  #patch(patches) {
    for (const [at, bytes] of patches) new Uint8Array(this.instance.data.buffer).set(bytes, at);
  }

  /** A worker for each table is simpler than wiping one. */
  #worker() {
    if (!this.worker || this.set.worker !== this.set.page) {
      this.worker?.terminate();
      const source = URL.createObjectURL(new Blob([`(${work})(${instantiated})`], { type: "text/javascript" }));
      this.worker = new Worker(source);
      this.worker.onmessage = ({ data }) => data.id === this.asked.id && this.asked.hear?.(data);
      this.worker.onerror = (error) => this.asked.hear?.({ fault: error.message ?? "its worker couldn't start" });
      this.worker.postMessage({ ...this.start, job: { patches: this.tables.get(this.set.page) } });
      this.set.worker = this.set.page;
    }
    return this.worker;
  }

  /** Whatever the judge was asked goes unanswered. */
  interrupt() {
    this.asked.hear?.({});
    this.asked = { id: this.asked.id + 1 };
    this.worker?.postMessage({});
  }

  /**
   * Has the worker judge the case as it now is. Resolves to false if it is interrupted.
   * @param {Span[]} sent
   * @param {Span[]} wanted These are copied back before each call of `hear`.
   * @param {(settled: number) => void} hear Given the first matter that isn't settled yet.
   * @returns {Promise<boolean>}
   */
  judge(sent, wanted, hear) {
    this.interrupt();
    const { game, case: asked } = this.records;
    const { PLAN, TRY } = this.constants.docket;
    const { values: plan, places } = this.#arguments({ task: PLAN });
    game.isUnderWay = false;
    const patches = [...sent, ...spans(game, "isUnderWay")].map(([at, size]) => [
      at,
      new Uint8Array(this.instance.data.buffer.slice(at, at + size)),
    ]);
    const [[matterAt]] = spans(asked.docket, "matter");
    const job = { patches, wanted, matterAt, plan, play: this.#arguments({ task: TRY }).values, places };
    this.#worker().postMessage({ job: { ...job, id: this.asked.id } });
    return new Promise((resolve, reject) => {
      this.asked.hear = ({ settled, patches, fault }) => {
        if (fault) return reject(new Error(fault));
        if (!patches) return resolve(false);
        this.#patch(patches);
        hear(settled);
        if (settled === Infinity) resolve(true);
      };
    });
  }
}
