// The rows under the card, a page at a time.

import { $, fill, html, reveal } from "./dom.js";
import { outbox, unsavedAction } from "./outbox.js";
import { current, shownList, view } from "./view.js";
import { counted, doubtOf, heardOf, nameOf, number, questionOf, stateOf } from "./wording.js";

export const ROWS_A_PAGE = 40;
export const pageStart = () => view.cursor - (view.cursor % ROWS_A_PAGE);

export function badge(row) {
  const unsaved = unsavedAction(row) && ["unsaved", outbox.trouble ? "Not saved" : "Saving…"];
  const [kind, label] = unsaved || stateOf(row.entry);
  return html("span", { class: `status ${kind}` }, label);
}

function content(row) {
  const { list, entry } = row;
  const slot = !shownList() && list.part === "slots" && html("small", {}, ` ${list.slot}`);
  if (!entry) {
    const kind = list.part === "slots" ? "The value " : "The list ";
    const size = `with ${counted(list.entries.length, "phrase")}`;
    return html("div", {}, kind, html("b", {}, nameOf(list)), ` of ${list.slot}, ${size}`);
  }
  const doubt = list.remarks.get(entry.phrase) ?? (!entry.reviewed && doubtOf(entry));
  return [
    html("div", { class: "claim" }, questionOf(row), slot),
    badge(row),
    heardOf(entry) && html("div", { class: "heard" }, heardOf(entry)),
    doubt && html("div", { class: "reason" }, doubt),
  ];
}

function option(row, n) {
  const isCurrent = row === current();
  const state = { "aria-selected": isCurrent && "true", "aria-current": isCurrent && "true" };
  return html("li", { id: `row-${n}`, role: "option", "data-number": n, ...state }, content(row));
}

function title() {
  if (view.query)
    return ["Search", view.rows.length ? `${number(view.rows.length)} found` : "nothing found"];
  if (view.shown) return [nameOf(view.shown), view.shown.slot];
  const order = view.rows[0]?.entry.count
    ? "the most said first, then the doubtful"
    : "the most doubtful first";
  return ["All questions", view.rows.length ? order : "none left"];
}

export function drawEntries() {
  const [box, start] = [$("entries"), pageStart()];
  const rows = view.rows.slice(start, start + ROWS_A_PAGE);
  const [name, note] = title();
  fill($("title"), name, " ", html("small", {}, note));
  fill(box, rows.map(option));
  box.hidden = !rows.length;
  if (current()) box.setAttribute("aria-activedescendant", `row-${view.cursor - start}`);
  else box.removeAttribute("aria-activedescendant");
  $("pages").hidden = view.rows.length <= ROWS_A_PAGE;
  fill(
    $("range"),
    `${number(start + 1)} to ${number(start + rows.length)} of ${number(view.rows.length)}`,
  );
}

export const revealCurrentRow = () =>
  reveal($("entries").querySelector("[aria-current]"), $("entries"));
