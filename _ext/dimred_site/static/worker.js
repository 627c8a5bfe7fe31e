// The Web Worker that runs Python. The first message is its settings; each later one is a request
// for dimredlib/live/worker.py. Requests and replies are JSON text, the cheapest thing to pass.

class MissingFile extends Error {}

function die(error) {
  postMessage({ died: error instanceof MissingFile ? { file: error.message } : { error: `${error}` } });
  close();
}

// Pyodide only logs a file that fails to load, and then waits forever. So watch what it loads.
// A .pack is a zip archive that was compressed as a whole.
const plainFetch = fetch;
self.fetch = async (url, options) => {
  try {
    const response = await plainFetch(url, options);
    if (!response.ok) throw new Error(response.statusText);
    if (!new URL(url).pathname.endsWith(".pack")) return response;
    const inflated = new Response(response.body.pipeThrough(new DecompressionStream("deflate")));
    return new Response(await inflated.arrayBuffer());
  } catch {
    die(new MissingFile(url));
    return new Promise(() => {});
  }
};
const instantiateStreaming = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  const headers = { "Content-Type": "application/wasm" };
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  return instantiateStreaming(typed ? response : new Response(response.body, { headers }), imports)
    .catch(() => die(new MissingFile(response.url)));
};

const bytesAt = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
const moduleAt = (url) => import(url).catch(() => Promise.reject(new MissingFile(url)));

/** Download while Python waits, as an import or a data set must. Gives undefined on failure. */
function download(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

const SWEEP = 50; // requests between collections of Python's garbage

let sweep;
let current; // The id of the request that Python is working on.

async function start({ runtime, python, edition, language, lock }) {
  // The page waits for this lock, which the browser frees however the worker ends.
  const holdForever = () => new Promise(() => postMessage({ locked: true }));
  navigator.locks?.request(lock, holdForever).catch(() => {});

  const folder = `${runtime}${python}/`;
  const archives = [`${folder}numpy.pack`, `${runtime}dimredlib.pack?v=${edition}`].map(bytesAt);
  const onDemand = fetch(`${folder}on-demand.json`).then((response) => response.text());
  const interpreter = moduleAt(`${folder}pyodide.asm.js`);
  interpreter.catch(die);
  const { loadPyodide } = await moduleAt(`${folder}pyodide.js`);
  const pyodide = await loadPyodide({
    indexURL: folder,
    stdLibURL: `${folder}stdlib.pack`,
    createPyodideModule: async (settings) => (await interpreter).default(settings),
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(await archive, "zip", { extractDir });

  sweep = pyodide.pyimport("gc").collect;
  return pyodide.pyimport("dimredlib.live.worker").start(
    language,
    await onDemand,
    (name) => download(folder + name),
    (name) => download(`${runtime}data/${name}?v=${edition}`),
    (progress) => postMessage({ id: current, progress }),
  );
}

let started;
onmessage = async ({ data }) => {
  try {
    if (!started) return await (started = start(data));
    const respond = await started;
    current = data.id;
    postMessage({ id: data.id, reply: respond(data.text, data.bytes) });
    // Python alone lets a thousand old frames pile up, and WebAssembly never gives memory back.
    if (data.id % SWEEP === 0) sweep(); // The page is busy with the reply meanwhile.
  } catch (error) {
    die(error);
  }
};
