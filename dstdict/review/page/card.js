// The card at the top: the question at hand, or what to do next when there is none.

import { $, fill, html } from "./dom.js";
import { badge } from "./entries.js";
import { model, progress } from "./model.js";
import { outbox } from "./outbox.js";
import { current, nextSlot, shownList, view } from "./view.js";
import {
  counted,
  doubtOf,
  heardOf,
  nameOf,
  questionOf,
  quoted,
  sourcesOf,
  strengthOf,
} from "./wording.js";

const heading = (...text) => html("h2", { id: "question" }, text);
const line = (kind, ...text) => text.some(Boolean) && html("p", { class: kind }, text);

function topic({ slot, described }) {
  const { open } = progress(model.bySlot.get(slot));
  const about = described.description ? ` (${described.description})` : "";
  return line(
    "topic",
    "When the bot asks for ",
    html("b", {}, slot),
    about,
    ` · ${counted(open, "question")} left in this slot`,
  );
}

function question(row) {
  const { list, entry } = row;
  return [
    html("div", { class: "top" }, topic(list), badge(row)),
    heading(questionOf(row)),
    line("heard", heardOf(entry)),
    line("reason", list.remarks.get(entry.phrase) ?? doubtOf(entry)),
    line("note", [strengthOf(entry), sourcesOf(entry)].join(" ").trim()),
  ];
}

function value(list) {
  const { length } = list.entries;
  return [
    topic(list),
    heading(
      html("b", {}, nameOf(list)),
      ` has ${length ? counted(length, "phrase") : "no phrases yet"}.`,
    ),
  ];
}

function allDone() {
  const command = `dstdict export ${model.about.argument} --into YOUR_BOT -o YOUR_BOT --prune`;
  return [
    heading("✓ Every question is answered and saved."),
    line("", "Next, tell whoever looks after the bot. They run this to put your answers into it:"),
    line("", html("code", {}, command)),
    line("note", "For a bot that has no lists yet, use Download."),
  ];
}

function slotDone(slot) {
  const next = shownList() && nextSlot(slot);
  const left = counted(progress(next ? model.bySlot.get(next) : model.lists).open, "question");
  return [
    heading("✓ The slot ", html("b", {}, slot), " is finished."),
    line(
      "",
      next
        ? ["Next is ", html("b", {}, next), `, with ${left}.`]
        : `Next are the other slots, with ${left}.`,
    ),
  ];
}

function subject() {
  const row = current();
  if (row) return row.entry ? question(row) : value(row.list);
  if (view.finished === null && view.query) {
    return [
      heading(`Nothing found for ${quoted(view.query)}.`),
      line("", "Try fewer letters, or choose a value and add the phrase."),
    ];
  }
  if (view.finished === null && view.shown) return value(view.shown);
  // Nothing is called finished until it is on disk.
  if (progress(model.bySlot.get(view.finished) ?? model.lists).open) {
    return [
      heading(outbox.trouble ? "These questions are answered, but not saved yet." : "Saving…"),
    ];
  }
  return progress(model.lists).open ? slotDone(view.finished) : allDone();
}

export const drawCard = () => fill($("subject"), subject());
