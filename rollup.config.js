// Builds webclient/mastermind.js from webclient/module/, and webclient/vendor/qr.js from the uqr package.
// With --configCheck it only checks that they are fresh.

import { readFileSync } from "node:fs";

import { format, resolveConfig } from "prettier";

const FILE = "webclient/mastermind.js";

const HEADER = `// A client for the Mastermind API, for browsers and Node. It imports nothing and needs no DOM.
// Built from webclient/module/ by \`npm run build\`: make changes there.
//
//   rules         colours, scoring, random codes and fingerprints
//   Client        REST, with safe retries
//   RoomSocket    one live room, with back-off, resume and pongs
//   PlayerSocket  the player's notifications, likewise
//   Keeper        holds this player's codes, and answers and reveals by itself
//   watchPage     hands the code to the server when a web page is put away, and reconnects on waking
//   Witness       checks a finished game against what this device saw
`;

const TYPE_IMPORT = /\/\*\*[\s*]*@import \{([^}]*)\} from "([^"]*)"\s*\*\/\n/g;

/** Keeps the one file fit to read and to type-check: a title for each part, and one import of the types. */
function readable() {
  const types = new Set();
  return {
    name: "readable",
    transform(source) {
      for (const [, names, from] of source.matchAll(TYPE_IMPORT)) {
        if (from.endsWith("mastermind-types.js")) for (const name of names.match(/\w+/g)) types.add(name);
      }
      // Rollup drops a comment that stands above an import, so the title moves below the imports.
      const [top, title, imports] = /^\/\/ (.*)\n\n((?:import [^;]*;\n)*)/.exec(source);
      const rest = source.slice(top.length).replace(TYPE_IMPORT, "");
      return `${imports}\n${`// ---- ${title} `.padEnd(110, "-")}\n\n${rest}`;
    },
    async renderChunk(code) {
      const names = [...types].sort().join(", ");
      const lines = names.match(/\S.{0,90}(?=\s|$)/g).join("\n *   ");
      const typeImport = `/**\n * @import { ${lines} } from "./mastermind-types.js"\n */\n`;
      return format([HEADER, typeImport, code].join("\n"), {
        ...(await resolveConfig(FILE)),
        filepath: FILE,
      });
    },
  };
}

/** Takes the encoder alone from uqr, under its licence. */
function qrEncoder() {
  const read = (name) => readFileSync(`node_modules/uqr/${name}`, "utf8");
  const origin = `uqr ${JSON.parse(read("package.json")).version}, copied by \`npm run build\`.`;
  return {
    name: "qr",
    resolveId: (id) => id,
    load: (id) => (id === "qr" ? 'export { encode } from "uqr";' : read("dist/index.mjs")),
    banner: `// @ts-nocheck\n/*\n${origin}\n\n${read("LICENSE")}*/`,
  };
}

const checkFresh = {
  name: "fresh",
  generateBundle({ file }, bundle) {
    const [[name, { code }]] = Object.entries(bundle);
    if (code !== readFileSync(file, "utf8")) this.error(`${file} is out of date. Run \`npm run build\`.`);
    delete bundle[name];
  },
};

export default ({ configCheck }) => [
  {
    input: "webclient/module/index.js",
    output: { file: FILE },
    treeshake: false,
    plugins: [readable(), configCheck && checkFresh],
  },
  {
    input: "qr",
    output: { file: "webclient/vendor/qr.js" },
    plugins: [qrEncoder(), configCheck && checkFresh],
  },
];
