// Checks a finished game against what this device saw.

import { allCodes, fingerprint, fits, isLegal, score } from "./rules.js";
import { memoryStore } from "./store.js";

/** @import { Audit, AuditProblem, Board, Notes, Room, RuleSet, SeenBoard, Store } from "../mastermind-types.js" */
/** @import { RoomSocket } from "./socket.js" */

/**
 * Tabs share the notes, so one may lag behind them. If it is behind for longer than this, a backup was
 * restored.
 */
const MAX_TAB_LAG_MS = 5000;

/** Records each fingerprint and answer as first seen, so that a later change shows, even one by the server. */
export class Witness {
  /** The start of the storage key of each room's notes. */
  static PREFIX = "mastermind.v1.seen.";

  #storage;

  /**
   * @param {RoomSocket} socket
   * @param {{storage?: Store}} [options] Pass `localStorage`, or the like, to survive a reload.
   */
  constructor(socket, { storage = memoryStore() } = {}) {
    this.#storage = storage;
    socket.on("room", (room) => this.#note(room));
    socket.on("rewound", (room) => this.#note(room, true));
    if (socket.room) this.#note(socket.room);
  }

  /**
   * Check a finished room's codes and answers. Its verdict is not consulted.
   * @param {Room} room
   * @returns {Audit}
   */
  check(room) {
    const { rules, boards, rewound } = this.#note(room);
    /** @type {Audit} */
    const audit = { fair: true, witnessed: true, answers: 0, problems: [] };
    for (const [key, seen] of Object.entries(boards)) {
      const number = Number(key);
      const board = room.boards[number - 1];
      if (!board || !agrees(seen, board)) audit.problems.push({ board: number, kind: "record_changed" });
      if (!board) continue;
      audit.problems.push(...findProblems(room.id, rules, number, board, seen));
      if (board.salt) audit.answers += seen.rows.length;
      if (!seen.early && (!room.you || board.breaker === room.you)) audit.witnessed = false;
    }
    // A dishonest server could fake a restore to change its code, so a rewound game is never `witnessed`.
    if (rewound) Object.assign(audit, { witnessed: false, rewound });
    return { ...audit, fair: audit.problems.length === 0 };
  }

  /** @param {Room} room @param {boolean} [wasRewound] */
  #note(room, wasRewound = false) {
    const key = Witness.PREFIX + room.id;
    /** @type {Notes} */
    const notes = JSON.parse(this.#storage.getItem(key) ?? "null") ?? {
      rules: room.settings.rules,
      boards: {},
    };
    if (room.boards.length === 0 && !notes.saved) return notes;
    trackProgress(notes, room, wasRewound);
    for (const board of room.boards) {
      if (!board.fingerprint) continue;
      const rows = answeredRows(board);
      notes.boards[board.board] ??= { fingerprint: board.fingerprint, early: rows.length === 0, rows: [] };
      const seen = notes.boards[board.board];
      seen.rows.push(...rows.slice(seen.rows.length));
    }
    this.#storage.setItem(key, JSON.stringify({ ...notes, saved: Date.now() }));
    return notes;
  }
}

/**
 * Record how far the game has come. After a restored backup, drop the locks and answers that it undid; those
 * that it changed are kept, so that `check` reports them.
 * @type {(notes: Notes, room: Room, wasRewound: boolean) => void}
 */
function trackProgress(notes, room, wasRewound) {
  const now = { seq: room.seq, at: Date.parse(room.server_time) };
  const latest = notes.latest ?? now;
  const isBehind = now.seq < latest.seq;
  if (isBehind && !wasRewound && now.at < latest.at + MAX_TAB_LAG_MS) return;
  notes.latest = now;
  if (!isBehind) return;
  for (const [key, seen] of Object.entries(notes.boards)) {
    const board = room.boards[Number(key) - 1];
    const kept = board?.fingerprint ? answeredRows(board).length : null;
    if (kept === null || kept < seen.rows.length) notes.rewound = true;
    if (kept === null) delete notes.boards[Number(key)];
    else seen.rows.splice(kept);
  }
}

/** @type {(board: Board) => SeenBoard["rows"]} */
const answeredRows = ({ guesses }) =>
  guesses.flatMap(({ pegs, black, white }) =>
    black === null || white === null ? [] : { pegs, black, white },
  );

/** @type {(seen: SeenBoard, board: Board) => boolean} */
const agrees = (seen, board) =>
  seen.fingerprint === board.fingerprint && JSON.stringify(seen.rows) === JSON.stringify(answeredRows(board));

/** @type {(roomId: string, rules: RuleSet, board: number, revealed: Board, seen: SeenBoard) => AuditProblem[]} */
function findProblems(roomId, rules, board, { secret: pegs, salt }, seen) {
  if (!pegs || !salt) return seen.rows.length > 0 ? [judgeUnrevealed(rules, board, seen)] : [];
  if (fingerprint(roomId, board, { pegs, salt }) !== seen.fingerprint) {
    return [{ board, kind: "fingerprint_mismatch" }];
  }
  if (!isLegal(pegs, rules)) return [{ board, kind: "illegal_code" }];
  return seen.rows.flatMap((row, index) => {
    if (fits(pegs, row)) return [];
    const claimed = { black: row.black, white: row.white };
    return { board, kind: "false_answer", number: index + 1, claimed, actual: score(pegs, row.pegs) };
  });
}

/**
 * Without the code, answers can still be shown to contradict each other.
 * @type {(rules: RuleSet, board: number, seen: SeenBoard) => AuditProblem}
 */
function judgeUnrevealed(rules, board, { rows }) {
  let codes = allCodes(rules);
  for (const [index, row] of rows.entries()) {
    codes = codes.filter((code) => fits(code, row));
    if (codes.length === 0) return { board, kind: "impossible_answer", number: index + 1 };
  }
  return { board, kind: "no_reveal" };
}
