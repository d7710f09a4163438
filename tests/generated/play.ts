// Plays a solo stage, a race and a challenge through openapi-fetch, with openapi-typescript's types.

import createClient from "openapi-fetch";
import type { components, paths } from "./mastermind.js";

type Schemas = components["schemas"];
type Row = Schemas["PegColor"][];
type Api = ReturnType<typeof createClient<paths>>;

declare const process: { env: { MASTERMIND_URL: string } };
const baseUrl = process.env.MASTERMIND_URL;

async function ok<T>(request: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

async function newPlayer(): Promise<Api> {
  const { token } = await ok(createClient<paths>({ baseUrl }).POST("/api/v1/players"));
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
}

const book = await ok(createClient<paths>({ baseUrl }).GET("/api/v1/rules"));
const colors = book.rule_sets.find(({ name }) => name === "distinct")!.colors;
const longer = (rows: Row[]) =>
  rows.flatMap((row) => colors.filter((c) => !row.includes(c)).map((c) => [...row, c]));
const codes = longer(longer(longer(longer([[]]))));

function nextGuess(clues: (Schemas["Guess"] | Schemas["SoloGuess"])[]): Row {
  return codes.find((code) =>
    clues.every(({ pegs, black, white }) => {
      const placed = pegs.filter((peg, hole) => peg === code[hole]).length;
      return placed === black && pegs.filter((peg) => code.includes(peg)).length - placed === white;
    }),
  )!;
}

async function playStage(api: Api) {
  let run = await ok(api.POST("/api/v1/runs", { body: { rules: null } }));
  const params = { path: { run_id: run.id } };
  while (run.stage === 1) {
    const { guesses } = run.stages[0];
    const body = { stage: 1, number: guesses.length + 1, pegs: nextGuess(guesses) };
    ({ run } = await ok(api.POST("/api/v1/runs/{run_id}/guess", { params, body })));
  }
  return run.stages[0].cracked;
}

async function playRace(host: Api, guest: Api) {
  let room = await ok(host.POST("/api/v1/rooms", { body: { countdown_seconds: 0 } }));
  const params = { path: { code: room.code } };
  await ok(guest.POST("/api/v1/rooms/{code}/join", { params }));
  room = await ok(host.POST("/api/v1/rooms/{code}/start", { params }));
  while (!room.verdict) {
    const [{ seat, board, number }] = room.owed;
    const body = { board, number: number!, pegs: nextGuess(room.boards[board - 1].guesses) };
    room = await ok({ host, guest }[seat].POST("/api/v1/rooms/{code}/guess", { params, body }));
  }
  const { events } = await ok(host.GET("/api/v1/rooms/{code}/events", { params }));
  const blacks = events.flatMap((event) => (event.type === "guess.answered" ? [event.black] : []));
  return { reason: room.verdict.reason, most_black: Math.max(...blacks.map(Number)) };
}

async function playChallenge(host: Api, guest: Api) {
  const pegs = codes[7];
  const { code } = await ok(host.POST("/api/v1/contests", { body: { codes: [pegs], start: true } }));
  const params = { path: { code } };
  await ok(guest.POST("/api/v1/contests/{code}/join", { params }));
  const body = { board: 1, number: 1, pegs };
  const { cracked } = await ok(guest.POST("/api/v1/contests/{code}/guess", { params, body }));
  const { me } = await ok(guest.GET("/api/v1/contests/{code}/standings", { params }));
  const table = await ok(host.GET("/api/v1/contests/{code}/standings.csv", { params, parseAs: "text" }));
  return [cracked, me?.guesses, table.trim().split("\n").length];
}

async function changeOneSetting(api: Api) {
  const room = await ok(api.POST("/api/v1/rooms", { body: { mode: "match", keeper: "device" } }));
  const params = { path: { code: room.code } };
  const { settings } = await ok(api.PATCH("/api/v1/rooms/{code}", { params, body: { guess_limit: 12 } }));
  return [settings.mode, settings.keeper, settings.guess_limit];
}

async function beRefused(api: Api) {
  // @ts-expect-error: the types know the rule sets.
  const { error } = await api.POST("/api/v1/runs", { body: { rules: "easy" } });
  return [error?.code, error?.errors?.[0].code];
}

const [host, guest] = [await newPlayer(), await newPlayer()];
console.log(
  JSON.stringify({
    cracked: await playStage(host),
    ...(await playRace(host, guest)),
    challenge: await playChallenge(host, guest),
    settings: await changeOneSetting(host),
    refusal: await beRefused(host),
  }),
);
