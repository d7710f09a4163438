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
 * @typedef {Player & {bests: Partial<Record<Rules, {stage: number, score: number, won: boolean}>>,
 *   active_run: string | null, active_rooms: string[], has_recovery_key: boolean,
 *   notification_seq: number, ratings: Ratings, time_zone: string, name_reset_at: string | null}} Me
 * @typedef {{hole: number, color: Color}} Hint
 * @typedef {{stage: number, limit: number, guesses: (Answer & {number: number, pegs: Color[]})[],
 *   hint: Hint | null, cracked: boolean, points: number, secret: Color[] | null}} Stage
 * @typedef {{id: string, rules: Rules, status: "playing" | "won" | "lost" | "abandoned", stage: number,
 *   total: number, stages: Stage[], created_at: string, finished_at: string | null}} Run
 * @typedef {"all" | "week" | "day"} Period
 * @typedef {{rank: number, player: Player, score: number, stage: number, won: boolean}} Ranking
 * @typedef {Page<Ranking> & {me: Ranking | null}} Leaderboard
 */

/**
 * Devices and notifications.
 *
 * @typedef {{id: string, name: string, created_at: string, last_seen_at: string, current: boolean,
 *   has_push_token: boolean}} Device
 * @typedef {{code: string, url: string, expires_at: string}} LinkCode
 * @typedef {{board: number, device: Device | null, handed_over: boolean}} BoardKeeper
 * @typedef {{seq: number, at: string, room: string, deadline: string | null,
 *   type: "guest.joined" | "game.started" | "game.finished" | "turn.owed" | "rematch.offered" |
 *     "dispute.ruled" | "match.found"}} PlayerNotification
 */

/**
 * Rooms.
 *
 * @typedef {"host" | "guest"} SeatName
 * @typedef {"easy" | "medium" | "perfect"} BotLevel
 * @typedef {Player & {bot: boolean, level: BotLevel | null, online: boolean, deleted: boolean}} Seat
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
 *   edition: number, faults: Fault[], certain_winner: SeatName | null,
 *   owed: Owed[], verdict: Verdict | null, dispute: {status: "open" | "upheld" | "rejected"} | null,
 *   rematch: {offered: SeatName[], code: string | null}, created_at: string, finished_at: string | null,
 *   quick_match: boolean, rated: boolean,
 *   rating_changes: Record<SeatName, {before: number, after: number}> | null}} Room
 * @typedef {{type: string, seq: number, at: string, owed: Owed[], [field: string]: any}} RoomEvent
 * @typedef {"join" | "leave" | "kick" | "start" | "resign" | "rematch" | "dispute" | "bot" | Step} Command
 */

/**
 * Quick match, ratings and the daily code.
 *
 * @typedef {{rules: Rules, status: "waiting" | "matched", since: string, room: string | null}} Ticket
 * @typedef {{waiting: Record<Rules, number>, playing: number}} QueueCounts
 * @typedef {{rating: number, deviation: number, provisional: boolean, wins: number, losses: number,
 *   draws: number, opponents: number, skill: {boards: number, loss: number} | null}} Rating
 * @typedef {Partial<Record<Rules, Rating>>} Ratings
 * @typedef {Player & {ratings: Ratings}} Profile
 * @typedef {{at: string, cause: "game" | "ruling" | "refund", room: string | null,
 *   result: "won" | "lost" | "drawn" | "void", before: number, after: number, deviation: number,
 *   loss: number | null, luck: number | null, skill: number | null}} RatingChange
 * @typedef {{rank: number, player: Player, rating: number}} RatingRank
 * @typedef {Page<RatingRank> & {me: RatingRank | null}} RatingList
 * @typedef {{date: string, rules: Rules, limit: number, status: "playing" | "cracked" | "failed",
 *   guesses: Stage["guesses"], secret: Color[] | null, streak: number, best_streak: number,
 *   next_at: string, server_time: string, results: {cracked: number[], failed: number} | null,
 *   share: string | null}} Daily
 */

/**
 * Reviews.
 *
 * @typedef {"best" | "good" | "inaccuracy" | "mistake"} Grade
 * @typedef {{number: number, pegs: Color[], codes_before: number, codes_after: number,
 *   contradicts: number[], expected_guesses: number, best_pegs: Color[], best_expected_guesses: number,
 *   exact: boolean, grade: Grade}} ReviewedGuess
 * @typedef {{guesses: ReviewedGuess[], par: number, skill: number, luck: number, hint_gain: number,
 *   remaining: number}} Review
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
 * @property {string | null} [token] A token from an earlier `createPlayer` or `addDevice`.
 * @property {number} [retries] How often a request is repeated before it fails. Default 5.
 * @property {number} [timeout] How long one attempt may take, in milliseconds. Default 15,000.
 * @property {typeof fetch} [fetch]
 * @property {new (url: string) => any} [WebSocket] Needed where there is no global one.
 *
 * @typedef {object} RequestOptions
 * @property {boolean} [retry] False for one try only.
 * @property {boolean} [keepalive] The request outlives the page that sends it.
 * @property {AbortSignal} [signal] Once it aborts, the request is not sent again.
 * @property {number} [timeout] In place of the client's own.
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
 * @property {true} [rewound] The server went back to a backup, and undid steps that this device had seen.
 * @property {number} answers How many answers were checked against a revealed code.
 * @property {Problem[]} problems
 *
 * @typedef {{fingerprint: string, early: boolean, rows: (Answer & {pegs: Color[]})[]}} SeenBoard
 * @typedef {{saved: number, rules: Rules, boards: Record<number, SeenBoard>,
 *   latest?: {seq: number, at: number}, rewound?: true}} Notes
 */

export {};
