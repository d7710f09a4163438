// A tap is meant for what the player saw. When something else takes its place, the page is deaf for a
// moment, so that the second half of a double tap, or a tap that a slow reply overtook, does nothing.

const DOUBLE_TAP_MS = 500;
const CONTROLS = "a, button, label, summary";

let isDeaf = false;
let deafTimer = 0;
/** @type {{x: number, y: number, at: number, control: Element, label: string | null} | null} */
let lastTap = null;
let lastKey = "";

export function guardTaps() {
  for (const type of /** @type {const} */ (["mousedown", "click"])) addEventListener(type, onTap, true);
  addEventListener("keydown", onKey, true);
}

/** Call when a screen or a dialog comes or goes. */
export function ignoreTapsBriefly() {
  setDeaf(true);
  lastTap = null;
  clearTimeout(deafTimer);
  deafTimer = setTimeout(() => setDeaf(false), DOUBLE_TAP_MS);
}

/** Call after a redraw, which may have put another control where the finger still is. */
export function checkUnderFinger() {
  if (!lastTap || performance.now() - lastTap.at > DOUBLE_TAP_MS) return;
  const control = document.elementFromPoint(lastTap.x, lastTap.y)?.closest(CONTROLS);
  if (control && (control !== lastTap.control || control.textContent !== lastTap.label)) ignoreTapsBriefly();
}

/** @param {boolean} deaf */
function setDeaf(deaf) {
  isDeaf = deaf;
  document.body.style.pointerEvents = deaf ? "none" : "";
}

/** @param {MouseEvent} event */
function onTap(event) {
  // A click that a key or a script made counts no presses.
  if (event.detail === 0) return;
  if (isDeaf) return swallow(event);
  lastKey = "";
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (event.type !== "click" || !control) return;
  lastTap = {
    x: event.clientX,
    y: event.clientY,
    at: performance.now(),
    control,
    label: control.textContent,
  };
}

/** Enter or Space, pressed twice or held down, is the keyboard's double tap. @param {KeyboardEvent} event */
function onKey(event) {
  const isAgain = event.repeat || (isDeaf && event.key === lastKey);
  lastKey = event.key;
  if (!isAgain || !(event.target instanceof Element)) return;
  const presses =
    event.key === "Enter"
      ? !event.target.matches("textarea")
      : event.key === " " && event.target.matches("button");
  if (presses) swallow(event);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
