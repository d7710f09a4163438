// Finding a room's or a contest's code in what was typed, pasted or tapped.

/** @param {string} text */
export const readRoomCode = (text) => readCode(text, "join", 6);

/** @param {string} text */
export const readContestCode = (text) => readCode(text, "contest", 8);

/**
 * A link may come inside a message, with a tracking query, or with the full stop that followed it.
 * @param {string} text
 * @param {string} folder What comes before the code in a link.
 * @param {number} length
 * @returns {string | null} Capitals.
 */
function readCode(text, folder, length) {
  const plain = decoded(text)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "");
  const inLink = new RegExp(`/${folder}/(.*)`, "is").exec(plain)?.[1];
  const candidate = inLink ?? plain;
  const letters = new RegExp(String.raw`^[^a-z\d]*((?:[a-z][\s\p{Pd}]*){${length - 1}}[a-z])`, "iu");
  const match = letters.exec(candidate);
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
