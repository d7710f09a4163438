// Builds webclient/mastermind.js from webclient/module/, and webclient/vendor/qr.js from the uqr package.
// With --configCheck it only checks that they are fresh.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";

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
//
// The sources are type-checked, but the bundled library has no annotations.
// @ts-nocheck
`;

const read = (path) => readFileSync(path, "utf8");

/** The comment that goes above code copied from a package: its name, version and licence. */
function licenceNotice(name) {
  const { version } = JSON.parse(read(`node_modules/${name}/package.json`));
  const licence = read(`node_modules/${name}/LICENSE`).trim();
  return `/*!\n${name} ${version}, copied by \`npm run build\`.\n\n${licence}\n*/`;
}

const titleLine = (title) => `// ---- ${title} `.padEnd(110, "-");

/** Bundles what the module uses of @noble/hashes, without its comments, which are half of its size. */
const nobleHashes = {
  name: "noble",
  resolveId: (id) => (id.startsWith("@noble/") ? resolve("node_modules", id) : null),
  load: (id) => (id.includes("@noble") ? read(id).replace(/^ *(\/\*\*[^]*?\*\/|\/\/.*)\n/gm, "") : null),
  banner: `${titleLine("SHA-256, from a library.")}\n\n${licenceNotice("@noble/hashes")}\n`,
};

const TYPE_IMPORT = /\/\*\*[\s*]*@import \{([^}]*)\} from "([^"]*)"\s*\*\/\n/g;

/** Keeps the one file fit to read and to type-check: a title for each part, and one import of the types. */
function readable() {
  const types = new Set();
  return {
    name: "readable",
    transform(source, id) {
      if (id.includes("@noble")) return null;
      for (const [, names, from] of source.matchAll(TYPE_IMPORT)) {
        if (from.endsWith("mastermind-types.js")) for (const name of names.match(/\w+/g)) types.add(name);
      }
      // Rollup drops a comment that stands above an import, so the title moves below the imports.
      const [top, title, imports] = /^\/\/ (.*)\n\n((?:import [^;]*;\n)*)/.exec(source);
      const rest = source.slice(top.length).replace(TYPE_IMPORT, "");
      return { code: `${imports}\n${titleLine(title)}\n\n${rest}`, moduleSideEffects: "no-treeshake" };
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

/** Takes only the encoder from uqr. */
const qrEncoder = {
  name: "qr",
  resolveId: (id) => id,
  load: (id) => (id === "qr" ? 'export { encode } from "uqr";' : read("node_modules/uqr/dist/index.mjs")),
  banner: `// @ts-nocheck\n${licenceNotice("uqr")}`,
};

const checkFresh = {
  name: "fresh",
  generateBundle({ file }, bundle) {
    const [[name, { code }]] = Object.entries(bundle);
    if (code !== read(file)) this.error(`${file} is out of date. Run \`npm run build\`.`);
    delete bundle[name];
  },
};

export default ({ configCheck }) => [
  {
    input: "webclient/module/index.js",
    output: { file: FILE },
    plugins: [nobleHashes, readable(), configCheck && checkFresh],
  },
  {
    input: "qr",
    output: { file: "webclient/vendor/qr.js" },
    plugins: [qrEncoder, configCheck && checkFresh],
  },
];
