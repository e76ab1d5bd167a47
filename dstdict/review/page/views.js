// Drawing the lists and the entries.

import { $, html } from "./dom.js";
import { holds, model, progress } from "./model.js";

const ROWS_A_PAGE = 40;
const VALUES_SHOWN = 200;
const counted = (number) => number.toLocaleString("en");

function meter({ open, done }) {
  const label = `${counted(done)} reviewed, ${counted(open)} to go`;
  return html("progress", { max: open + done || 1, value: open ? done : done || 1, title: label });
}

function link(label, lists, current, choose, kind) {
  const counts = progress(lists);
  return html(
    "button",
    { class: kind, "aria-current": current && "true", click: choose },
    html("span", { class: "name" }, label),
    html("span", { class: "left" }, counts.open ? counted(counts.open) : "✓"),
    meter(counts),
  );
}

// Only the slot at hand is unfolded, so a large ontology costs no more to draw than a small one.
export function drawLists({ shown, at, query }, open) {
  const items = [link("Queue", model.lists, !shown && !query, () => open(null), "slot")];
  for (const [slot, lists] of Map.groupBy(model.lists, (list) => list.slot)) {
    items.push(link(slot, lists, false, () => open(lists[0]), "slot"));
    const values = query ? lists.filter((list) => holds(list.name, query)) : lists;
    if (!query && slot !== at?.slot) continue;
    const start = Math.max(0, values.indexOf(at) - VALUES_SHOWN / 2);
    for (const list of values.slice(start, start + VALUES_SHOWN)) {
      items.push(link(list.name, [list], list === shown && !query, () => open(list), "value"));
    }
    if (values.length > VALUES_SHOWN) items.push(html("p", {}, "Search for the other values."));
  }
  $("lists").replaceChildren(...items);
  const { open: left, done } = progress(model.lists);
  const text = `${counted(done)} reviewed, ${counted(left)} to go`;
  $("total").replaceChildren(meter({ open: left, done }), text);
}

// Scrolls the lists alone: on a narrow screen they lie below the entries, which must stay in view.
export function revealCurrentList() {
  const nav = $("lists");
  const top = nav.querySelector("[aria-current]")?.offsetTop ?? 0;
  if (top < nav.scrollTop || top > nav.scrollTop + nav.clientHeight - 40) nav.scrollTop = top - 40;
}

function evidence(entry) {
  const names = model.about.sourceNames;
  const sources = entry.sources.map((name) => (Object.hasOwn(names, name) ? names[name] : name));
  return [
    html("span", {}, sources.join(", ")),
    entry.rival && html("span", {}, `nearest rival: ${entry.rival}`),
    entry.reason && html("span", { class: "reason" }, entry.reason),
    entry.example &&
      html("p", {}, html("q", {}, entry.example), ` (${counted(entry.count ?? 1)} in your logs)`),
  ];
}

function figure({ score, distance }) {
  if (score !== undefined) return `score ${score.toFixed(2)}`;
  return distance === undefined ? "" : `distance ${distance.toFixed(2)}`;
}

function row({ list, entry }, isCurrent, namesValue, choose) {
  const mark = { accepted: "✓ ", rejected: "✕ " }[entry.status] ?? "";
  const kinds = `${entry.status}${entry.reviewed ? " reviewed" : ""}`;
  return html(
    "li",
    { class: kinds, "aria-current": isCurrent && "true", click: choose },
    html(
      "div",
      { class: "claim" },
      html("strong", {}, entry.phrase),
      namesValue && html("span", {}, " → ", html("b", {}, list.name), ` in ${list.slot}`),
    ),
    html("span", { class: "figure" }, figure(entry)),
    html("span", { class: "status" }, (entry.reviewed ? mark : "") + entry.status),
    html("div", { class: "evidence" }, evidence(entry)),
  );
}

export function drawEntries({ rows, cursor, shown, query }, choose) {
  const start = cursor - (cursor % ROWS_A_PAGE);
  const items = rows
    .slice(start, start + ROWS_A_PAGE)
    .map((one, n) => row(one, start + n === cursor, !shown || !!query, () => choose(start + n)));
  const turn = (label, to) => html("li", { class: "turn", click: () => choose(to) }, label);
  const more = rows.length - start - ROWS_A_PAGE;
  if (start) items.unshift(turn(`${counted(start)} before`, start - 1));
  if (more > 0) items.push(turn(`${counted(more)} more`, start + ROWS_A_PAGE));
  if (!rows.length) {
    const empty = shown ? "No entries yet. Press n to add one." : "Every entry is reviewed.";
    items.push(html("li", { class: "turn" }, query ? "No entry matches." : empty));
  }
  $("entries").replaceChildren(...items);
  $("entries").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  const [title, note] = query
    ? ["Search", `${counted(rows.length)} found`]
    : shown
      ? [shown.name, shown.slot]
      : ["Queue", "the most doubtful first"];
  $("title").replaceChildren(title, " ", html("small", {}, note));
}
