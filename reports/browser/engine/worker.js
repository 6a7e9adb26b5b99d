// Runs the judge in slices, so that a newer question can take its place.

/**
 * @typedef {[at: number, bytes: Uint8Array]} Patch
 * @typedef {object} Job
 * @property {number} id
 * @property {Patch[]} patches What to write before starting.
 * @property {[at: number, size: number][]} wanted What to send back each time that a matter is settled.
 * @property {number} matterAt
 * @property {(number | bigint)[]} plan The entry point's arguments for each of the two tasks.
 * @property {(number | bigint)[]} play
 * @property {{ first: number, count: number, steps: number }} places Of those among the arguments.
 */

/**
 * An instance with so much room for records. The worker has this function's source, and nothing around it.
 * @param {BufferSource} code
 * @param {number} room
 */
export async function instantiated(code, room) {
  /** @type {(at: number, ...halves: bigint[]) => void} The product of two numbers of 128 bits. */
  const __multi3 = (at, ...halves) => {
    const [a, b] = [0, 2].map((low) => BigInt.asUintN(64, halves[low]) + (halves[low + 1] << 64n));
    data.setBigInt64(at, a * b, true);
    data.setBigInt64(at + 8, (a * b) >> 64n, true);
  };
  const { instance } = await WebAssembly.instantiate(code, {
    env: { exp: Math.exp, log: Math.log, pow: Math.pow, __multi3 },
  });
  const { memory, entry, __heap_base: heap } = /** @type {any} */ (instance.exports);
  memory.grow(Math.ceil(room / 65536) + 1);
  const start = Math.ceil(heap.value / 64) * 64;
  const data = new DataView(memory.buffer);
  /** @param {(number | bigint)[]} given */
  const call = (given) => {
    if (entry(start, start + 8, ...given)) throw new Error("the engine met a fault");
    const answer = data.getBigInt64(start, true);
    return /** @type {number} A move can be too large for one. */ (
      Number.isSafeInteger(Number(answer)) ? Number(answer) : answer
    );
  };
  return { data, call, free: start + 64 };
}

/**
 * The whole of the worker.
 * @param {typeof instantiated} instantiate
 */
export function work(instantiate) {
  const [SLICE, STEPS] = [8, 64n];
  const pause = new MessageChannel();
  /** @type {ReturnType<typeof instantiated>} */
  let engine;
  /** @type {{ id: number, steps: Generator } | null} */
  let current = null;

  /** @type {(engine: Awaited<ReturnType<typeof instantiated>>, job: Job) => Generator} */
  function* judging({ data, call }, { id, wanted, matterAt, plan, play, places }) {
    play[places.steps] = STEPS;
    for (let settled = 0; ; ) {
      const trials = call(plan);
      const matter = trials ? data.getInt32(matterAt, true) : Infinity;
      if (matter > settled) {
        settled = matter;
        const patches = wanted.map(([at, size]) => [at, new Uint8Array(data.buffer.slice(at, at + size))]);
        postMessage({ id, settled, patches });
      }
      if (!trials) return;
      for (let done = 0; done < trials; yield) {
        [play[places.first], play[places.count]] = [BigInt(done), BigInt(trials - done)];
        done += call(play);
      }
    }
  }

  pause.port1.onmessage = ({ data: id }) => {
    try {
      for (const until = performance.now() + SLICE; current && current.id === id; ) {
        if (current.steps.next().done) current = null;
        else if (performance.now() > until) return pause.port2.postMessage(id);
      }
    } catch (error) {
      postMessage({ id, fault: String(error) });
    }
  };

  self.onmessage = async ({ data: { code, room, job } }) => {
    engine ??= instantiate(code, room);
    const ready = await engine;
    for (const [at, bytes] of job?.patches ?? []) new Uint8Array(ready.data.buffer).set(bytes, at);
    current = job?.plan ? { id: job.id, steps: judging(ready, job) } : null;
    pause.port2.postMessage(job?.id);
  };
}
