// Finding a room's code in what was typed, pasted or tapped.

const CODE = /^[^a-z\d]*((?:[a-z][\s\p{Pd}]*){5}[a-z])/iu;

/**
 * A link may come inside a message, with a tracking query, or with the full stop that followed it.
 * @param {string} text
 * @returns {string | null} Six capitals.
 */
export function readRoomCode(text) {
  const plain = decoded(text)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "");
  const inLink = /\/join\/(.*)/is.exec(plain)?.[1];
  const candidate = inLink ?? plain;
  const match = CODE.exec(candidate);
  if (!match) return null;
  const surplus = inLink ? /^[a-z\d]/i : /[\p{L}\p{N}]/u;
  if (surplus.test(candidate.slice(match[0].length))) return null;
  return match[1].replace(/[^a-z]/gi, "").toUpperCase();
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
