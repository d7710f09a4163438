// The types of mastermind.js, for editors and tsc. Nothing here is loaded at run time.

/**
 * @typedef {"red" | "orange" | "yellow" | "green" | "blue" | "pink" | "blank"} Color
 * @typedef {"distinct" | "classic" | "advanced"} Rules
 * @typedef {{black: number, white: number}} Answer
 * @typedef {{pegs: Color[], salt: string}} Secret
 * @typedef {{colors: {name: Color, symbol: string, hex: string}[], rules: Rules[], stage_limits: number[],
 *   guess_limits: number[]}} Catalogue
 */

/**
 * @template T
 * @typedef {{results: T[], next: string | null}} Page
 */

/**
 * Players and solo runs.
 *
 * @typedef {{id: string, name: string}} Player
 * @typedef {Player & {bests: Partial<Record<Rules, {stage: number, score: number}>>,
 *   active_run: string | null, active_rooms: string[]}} Me
 * @typedef {{hole: number, color: Color}} Hint
 * @typedef {{stage: number, limit: number, guesses: (Answer & {number: number, pegs: Color[]})[],
 *   hint: Hint | null, cracked: boolean, points: number, secret: Color[] | null}} Stage
 * @typedef {{id: string, rules: Rules, status: "playing" | "won" | "lost" | "abandoned", stage: number,
 *   total: number, stages: Stage[]}} Run
 * @typedef {"all" | "week" | "day"} Period
 * @typedef {{rank: number, player: Player, score: number, stage: number}} Ranking
 * @typedef {Page<Ranking> & {me: Ranking | null}} Leaderboard
 */

/**
 * Rooms.
 *
 * @typedef {"host" | "guest"} SeatName
 * @typedef {"easy" | "medium" | "perfect"} BotLevel
 * @typedef {Player & {bot: boolean, level: BotLevel | null, online: boolean}} Seat
 * @typedef {{mode: "race" | "match", keeper: "server" | "device", rules: Rules, guess_limit: number,
 *   turn_seconds: number, countdown_seconds: number, rounds: number, first_breaker: SeatName,
 *   scoring: "best_round" | "total"}} Settings
 * @typedef {{number: number, pegs: Color[], black: number | null, white: number | null,
 *   elapsed_ms: number, credit_ms: number}} Guess
 * @typedef {{board: number, breaker: SeatName, status: "waiting" | "locked" | "open" | "ended",
 *   opens_at: string | null, fingerprint: string | null, guesses: Guess[], cracked: boolean,
 *   clock_ms: number, secret: Color[] | null, salt: string | null}} Board
 * @typedef {"lock" | "guess" | "answer" | "reveal"} Step
 * @typedef {{seat: SeatName, board: number, step: Step, number: number | null, since: string,
 *   deadline: string}} Owed
 * @typedef {"impossible_answer" | "fingerprint_mismatch" | "illegal_code" | "false_answer" |
 *   "no_reveal"} ProofFault
 * @typedef {{seat: SeatName, kind: ProofFault | "resigned" | "timeout", board: number | null,
 *   number: number | null, claimed: Answer | null, actual: Answer | null}} Fault
 * @typedef {{winner: SeatName | null, reason: string, scores: Record<SeatName, number[]>,
 *   faults: Fault[]}} Verdict
 * @typedef {{id: string, code: string, invite_url: string,
 *   status: "lobby" | "playing" | "revealing" | "finished" | "closed", settings: Settings, seq: number,
 *   server_time: string, you: SeatName | null, players: Record<SeatName, Seat | null>, boards: Board[],
 *   owed: Owed[], verdict: Verdict | null, dispute: {status: "open" | "upheld" | "rejected"} | null,
 *   rematch: {offered: SeatName[], code: string | null}}} Room
 * @typedef {{type: string, seq: number, at: string, owed: Owed[], [field: string]: any}} RoomEvent
 * @typedef {"join" | "leave" | "kick" | "start" | "resign" | "rematch" | "dispute" | "bot" | Step} Command
 */

/**
 * Reviews.
 *
 * @typedef {"best" | "good" | "inaccuracy" | "mistake"} Grade
 * @typedef {{number: number, pegs: Color[], codes_before: number, codes_after: number,
 *   contradicts: number[], expected_guesses: number, best_pegs: Color[], best_expected_guesses: number,
 *   exact: boolean, grade: Grade}} ReviewedGuess
 * @typedef {{guesses: ReviewedGuess[], skill: number, luck: number}} Review
 */

/**
 * The module's own types.
 *
 * @typedef {"connecting" | "online" | "reconnecting" | "closed"} Status
 * @typedef {{getItem(key: string): string | null, setItem(key: string, value: string): void,
 *   removeItem(key: string): void}} Store
 *
 * @typedef {object} ClientOptions
 * @property {string} [baseUrl] The server's address. In a browser, the page's own by default.
 * @property {string | null} [token] A token from an earlier `createPlayer`.
 * @property {number} [retries] How often a request is repeated before it fails. Default 5.
 * @property {number} [timeout] How long one attempt may take, in milliseconds. Default 15,000.
 * @property {typeof fetch} [fetch]
 * @property {new (url: string) => any} [WebSocket] Needed where there is no global one.
 *
 * @typedef {object} Problem Something that did not match.
 * @property {number} board
 * @property {ProofFault | "record_changed"} kind `record_changed`: the server's story is not what it was.
 * @property {number} [number]
 * @property {Answer} [claimed]
 * @property {Answer} [actual]
 *
 * @typedef {object} Audit
 * @property {boolean} fair No problem was found.
 * @property {boolean} witnessed This device saw the fingerprints before it saw any answer.
 * @property {number} answers How many answers were checked against a revealed code.
 * @property {Problem[]} problems
 *
 * @typedef {{fingerprint: string, early: boolean, rows: (Answer & {pegs: Color[]})[]}} SeenBoard
 * @typedef {{saved: number, rules: Rules, boards: Record<number, SeenBoard>}} Notes
 */

export {};
