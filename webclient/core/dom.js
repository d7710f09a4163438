// Views are functions that build fresh elements; `patch` then updates the page to match.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput", "onsubmit"]);

/**
 * Build an element from "tag.class.class". Strings always become text, never markup.
 * Beside attributes and handlers, `props` takes `key` (the element's identity) and `vars` (CSS variables).
 * @param {string} selector
 * @param {Record<string, any> | null} [props]
 * @param {...Child} children
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const { vars = {}, key, class: extra, ...attributes } = props ?? {};
  const className = [classes, extra].flat().filter(Boolean).join(" ");
  if (className) element.className = className;
  if (key !== undefined) element.dataset.key = key;
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, String(value));
  for (const [name, value] of Object.entries(attributes)) setProp(element, name, value);
  // A null or false child becomes empty text, so that its siblings keep their places when it appears.
  element.append(...children.flat(2).map((child) => (child instanceof Node ? child : asText(child))));
  return element;
}

const asText = (/** @type {unknown} */ value) => (value || value === 0 ? String(value) : "");

/** @type {(element: HTMLElement, name: string, value: unknown) => void} */
function setProp(element, name, value) {
  if (value === undefined || value === null) return;
  if (typeof value === "function") Object.assign(element, { [name]: value });
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, String(value));
}

/**
 * Make `live` look like `fresh`, keeping the nodes that it can, and with them focus, typing and animations.
 * @type {(live: Node, fresh: Node) => void}
 */
export function patch(live, fresh) {
  if (live.nodeName !== fresh.nodeName || keyOf(live) !== keyOf(fresh) || live instanceof SVGElement) {
    if (!(live instanceof SVGElement && live.isEqualNode(fresh))) live.parentNode?.replaceChild(fresh, live);
  } else if (live instanceof HTMLElement && fresh instanceof HTMLElement) {
    patchProps(live, fresh);
    ("reorders" in fresh.dataset ? patchByKey : patchChildren)(live, [...fresh.childNodes]);
  } else if (live.nodeValue !== fresh.nodeValue) {
    live.nodeValue = fresh.nodeValue;
  }
}

/** @type {(parent: Element, children: Node[]) => void} */
export function patchChildren(parent, children) {
  const current = [...parent.childNodes];
  children.forEach((child, index) => (current[index] ? patch(current[index], child) : parent.append(child)));
  for (const spare of current.slice(children.length)) spare.remove();
}

/**
 * For a list whose lines change places, which `data-reorders` marks. Each keeps its element, by its `key`.
 * @type {(parent: Element, children: Node[]) => void}
 */
function patchByKey(parent, children) {
  const unused = new Map([...parent.childNodes].map((node) => [keyOf(node), node]));
  const lines = children.map((fresh) => {
    const live = unused.get(keyOf(fresh));
    if (unused.delete(keyOf(fresh)) && live) patch(live, fresh);
    return live ?? fresh;
  });
  for (const spare of unused.values()) spare.remove();
  let next = parent.firstChild;
  for (const line of lines) {
    // Moving an element takes its focus away, so the others move round the one that has it.
    if (line === next || line.contains(document.activeElement)) next = line.nextSibling;
    else parent.insertBefore(line, next);
  }
}

const keyOf = (/** @type {Node} */ node) => (node instanceof HTMLElement ? node.dataset.key : undefined);

/** @type {(live: HTMLElement, fresh: HTMLElement) => void} */
function patchProps(live, fresh) {
  for (const name of live.getAttributeNames()) {
    // A redraw must not close a <details> that the player has opened.
    if (!fresh.hasAttribute(name) && name !== "open") live.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (live.getAttribute(name) === value) continue;
    // The content security policy refuses the style attribute, but not the style object.
    if (name === "style") live.style.cssText = value;
    else live.setAttribute(name, value);
  }
  for (const handler of HANDLERS) Object.assign(live, { [handler]: fresh[handler] });
  if (live instanceof HTMLInputElement) live.checked = fresh.hasAttribute("checked");
}

/** @type {(id: string) => HTMLElement} */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}
