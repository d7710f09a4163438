// One request and its whole reply, within a time limit.

/**
 * With `isLong`, the limit starts again at each piece of the reply, so that only a silence ends it.
 * @param {typeof globalThis.fetch} fetch
 * @param {string} url
 * @param {RequestInit} init
 * @param {{timeout: number, isLong: boolean}} limit
 */
export async function fetchWhole(fetch, url, init, { timeout, isLong }) {
  const controller = new AbortController();
  let timer = 0;
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(new Error("The reply took too long.")), timeout);
  };
  restart();
  try {
    const response = await fetch(url, { ...init, signal: controller.signal });
    // Some implementations of fetch give no stream.
    const reader = isLong && response.body?.getReader?.();
    return { response, text: await (reader ? readPieces(reader, restart) : response.text()) };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {ReadableStreamDefaultReader<Uint8Array>} reader @param {() => void} onPiece */
async function readPieces(reader, onPiece) {
  const decoder = new TextDecoder();
  for (let text = ""; ;) {
    onPiece();
    const { done, value } = await reader.read();
    text += decoder.decode(value, { stream: !done });
    if (done) return text;
  }
}
