// SHA-256 and random hex digits.

import { sha256 as hashBytes } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** @type {(bytes: number) => string} */
export const randomHex = (bytes) => bytesToHex(crypto.getRandomValues(new Uint8Array(bytes)));

/**
 * The hash of a text, in hex. It does not use `crypto.subtle`, which browsers withhold from plain HTTP.
 * @type {(text: string) => string}
 */
export const sha256 = (text) => bytesToHex(hashBytes(new TextEncoder().encode(text)));
