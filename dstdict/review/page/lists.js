// The slots and their values, with how much is left of each.

import { $, fill, html, onChoice, reveal } from "./dom.js";
import { model, progress } from "./model.js";
import { listInView, open, openSlot, shownList, view } from "./view.js";
import { nameOf, number } from "./wording.js";

const VALUES_SHOWN = 200;
let targets = [];

function link(label, lists, kind, isCurrent, go) {
  const { open: left } = progress(lists);
  const isEmpty = !left && lists.every(({ entries }) => !entries.length);
  const state = {
    class: kind,
    "aria-current": isCurrent && "true",
    "data-number": targets.push(go) - 1,
  };
  const count = html("small", {}, left ? `${number(left)} left` : isEmpty ? "empty" : "✓ done");
  return html("li", {}, html("button", state, html("span", {}, label), " ", count));
}

function valueLinks(lists) {
  const start = Math.max(0, lists.indexOf(listInView()) - VALUES_SHOWN / 2);
  const links = lists
    .slice(start, start + VALUES_SHOWN)
    .map((list) => link(nameOf(list), [list], "value", list === shownList(), () => open(list)));
  return [
    links,
    links.length < lists.length && html("li", { class: "note" }, "Search for the other values."),
  ];
}

// Only the slot at hand is unfolded, so a large ontology costs no more to draw than a small one.
export function drawLists() {
  targets = [];
  const isQueue = !view.shown && !view.query;
  const items = [link("All questions", model.lists, "slot", isQueue, () => open(null))];
  for (const [slot, lists] of model.bySlot) {
    items.push(link(slot, lists, "slot", false, () => openSlot(slot)));
    if (slot === shownList()?.slot) items.push(valueLinks(lists));
  }
  fill($("lists"), items);
  const { open: left, done } = progress(model.lists);
  const meter = {
    max: left + done || 1,
    value: left ? done : done || 1,
    "aria-label": "Share reviewed",
  };
  fill($("total"), html("progress", meter), `${number(done)} reviewed, ${number(left)} left`);
}

export const revealCurrentList = () =>
  reveal($("lists").querySelector("[aria-current]"), $("lists"));

onChoice($("lists"), (n) => {
  targets[n]();
  $("card").focus();
});
