// Who is playing. A player is made the first time that one is needed; nobody signs up.

import { ApiError, Client } from "../mastermind.js";
import { recall, remember } from "./storage.js";

/** @import { Catalogue, Me, Rules } from "../mastermind-types.js" */

// A game waits out a lost connection for as long as the player does, under a "reconnecting" notice.
export const client = new Client({ token: recall("token"), retries: Infinity });

/** The player that this browser already has, if the server still knows them. @returns {Promise<Me | null>} */
export async function knownPlayer() {
  client.token = recall("token");
  if (!client.token) return null;
  try {
    return await client.me();
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "unauthenticated")) throw error;
    forgetPlayer();
    return null;
  }
}

/** @returns {Promise<Me>} */
export async function ensurePlayer() {
  const known = await knownPlayer();
  if (known) return known;
  const { id, name, token } = await client.createPlayer();
  remember("token", token);
  return { id, name, bests: {}, active_run: null, active_rooms: [] };
}

/** An empty name keeps the current one. @param {string} name */
export async function rename(name) {
  if (!name.trim()) return;
  await client.rename(name);
  remember("named", true);
}

/** Whether the player's name is their own choice, and not a generated one. */
export const hasChosenName = () => Boolean(recall("named"));

export function forgetPlayer() {
  client.token = null;
  remember("token", null);
  remember("named", false);
}

/** @returns {Rules} */
export const soloRules = () => recall("rules") ?? "distinct";

/** @type {Catalogue | undefined} */
let cachedCatalogue;

export async function catalogue() {
  return (cachedCatalogue ??= await client.rules());
}
