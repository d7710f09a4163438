// A QR code, drawn in the page so that its text goes to no server.

import { svg } from "./icons.js";

/**
 * The encoder is fetched only when it is needed.
 * @type {(text: string, label: string) => Promise<() => Element>}
 */
export async function qrCode(text, label) {
  const { encode } = await import("../vendor/qr.js");
  /** @type {{size: number, data: boolean[][]}} */
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const squares = data
    .flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  return () => svg(size, squares, { class: "qr", role: "img", "aria-label": label });
}
