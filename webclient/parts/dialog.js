// Modal dialogs. The browser traps the focus, closes on Escape and gives the focus back.

import { h } from "../core/dom.js";
import { explain } from "../core/notices.js";
import { form, iconButton } from "./controls.js";

/** @import { Child } from "../core/dom.js" */

/** @param {string} title @param {(close: () => void) => Child} content */
export function openDialog(title, content) {
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title }));
  const close = () => dialog.close();
  const header = h("header", null, h("h2", null, title), iconButton("close", "Close", close));
  dialog.append(h("div.sheet.stack", null, header, content(close)));
  // Not on click: a selection dragged out of a field ends with a click on the backdrop.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
}

/**
 * @param {{title: string, text: string, action: string, danger?: boolean, onconfirm: () => unknown}} options
 */
export function confirmFirst({ title, text, action, danger, onconfirm }) {
  openDialog(title, (close) => {
    const onclick = () => {
      close();
      onconfirm();
    };
    return [
      h("p", null, text),
      h(
        "div.buttons",
        null,
        h("button.button", { onclick: close }, "Cancel"),
        h("button.button", { class: danger ? "danger" : "primary", onclick, autofocus: !danger }, action),
      ),
    ];
  });
}

/**
 * A form for a dialog. A refusal is shown inside it, and what was typed is kept.
 * @param {{action: string, submit: (fields: Record<string, string>) => Promise<unknown>}} options
 * @param {...Child} fields
 */
export function dialogForm({ action, submit }, ...fields) {
  const problem = h("p.problem", { role: "alert" });
  /** @param {Record<string, string>} values */
  const onsubmit = (values) => submit(values).catch((error) => (problem.textContent = explain(error)));
  return form("stack", onsubmit, ...fields, problem, h("button.button.primary", null, action));
}
