// Sends one request and reads its reply, with a timeout.

/**
 * With `isLong`, the timeout restarts at each chunk of the reply, so only a stalled download times out.
 * @param {typeof globalThis.fetch} fetch
 * @param {string} url
 * @param {RequestInit} init
 * @param {{timeout: number, isLong: boolean}} limit
 */
export async function fetchText(fetch, url, init, { timeout, isLong }) {
  const controller = new AbortController();
  let timer = 0;
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(new Error("The reply took too long.")), timeout);
  };
  restart();
  try {
    const response = await fetch(url, { ...init, signal: controller.signal });
    // A `fetch` that the caller passed in, such as node-fetch, may have no web streams.
    const reader = isLong && response.body?.getReader?.();
    return { response, text: await (reader ? readChunks(reader, restart) : response.text()) };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {ReadableStreamDefaultReader<Uint8Array>} reader @param {() => void} onChunk */
async function readChunks(reader, onChunk) {
  const decoder = new TextDecoder();
  for (let text = ""; ;) {
    onChunk();
    const { done, value } = await reader.read();
    text += decoder.decode(value, { stream: !done });
    if (done) return text;
  }
}
