// What mastermind.js exports. `npm run build` joins these files into that one.

export { RULE_SETS } from "./rule-sets.js";
export { allCodes, colorsFor, fingerprint, fits, isLegal, randomCode, score } from "./rules.js";
export { sha256 } from "./hashing.js";
export { ApiError } from "./errors.js";
export { memoryStore } from "./store.js";
export { Client } from "./client.js";
export { RoomSocket } from "./socket.js";
export { boardInPlay, ContestSocket } from "./contest.js";
export { PlayerSocket } from "./notifications.js";
export { Keeper } from "./keeper.js";
export { watchPage } from "./page.js";
export { Witness } from "./witness.js";
