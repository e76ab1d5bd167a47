// "Try a sentence": the phrases that are found in it, and what it means as an answer.

import { ask } from "./api.js";
import { $, debounced, fill, html, turns } from "./dom.js";
import { model } from "./model.js";
import { outbox } from "./outbox.js";
import { listInView, view } from "./view.js";
import { listed } from "./wording.js";

const valueName = (value) => (value === "dontcare" ? "no preference" : value);
const percent = (chance) => `${Math.round(chance * 100)}%`;

async function tags(text) {
  const matches = await ask("tag", { text });
  if (!matches.length) return "It has no accepted or included phrase.";
  const characters = [...text]; // the offsets count code points
  const parts = [];
  let done = 0;
  for (const { slot, value, start, end, negated } of matches) {
    parts.push(characters.slice(done, start).join(""));
    const said = characters.slice(Math.max(start, done), end).join("");
    const label = html("small", {}, `${slot}: ${negated ? "not " : ""}${valueName(value)}`);
    parts.push(html("mark", { class: negated && "negated" }, said, " ", label));
    done = end;
  }
  return [parts, characters.slice(done).join("")];
}

function grounds({ how, confidence }) {
  if (how === "meaning")
    return `That is a guess from the meaning, and ${percent(confidence)} sure.`;
  return how === "typo" ? "It allows for a typing error." : "It found words that it knows.";
}

async function resolution(text, slot) {
  const resolved = await ask("resolve", { slot, text });
  const { value, negated, alternatives } = resolved;
  const name = (one) => `${negated ? "not " : ""}${valueName(one)}`;
  const others = alternatives.map((other) => `${name(other.value)} (${percent(other.confidence)})`);
  return [
    ["If the bot had asked for ", html("b", {}, slot), ", the computer would "],
    value === null
      ? ["choose ", html("strong", {}, "no value"), "."]
      : ["understand ", html("strong", {}, name(value)), `. ${grounds(resolved)}`],
    others.length > 0 &&
      ` It could ${value === null ? "" : "instead "}be ${listed(others, "disjunction")}.`,
  ];
}

const newTurn = turns();
let asked = null;

const update = debounced(() => {
  const [[text, slot], isLatest] = [asked, newTurn()];
  if (!text.trim()) return;
  for (const [id, answer] of [
    ["tagged", tags],
    ["resolved", resolution],
  ]) {
    answer(text, slot)
      .catch((error) => html("span", { class: "error" }, error.message))
      .then((content) => isLatest() && fill($(id), content));
  }
}, 150);

// An old result is taken away at once, so that it never stands beside a new sentence or decision.
export function followSentence() {
  const slots = [listInView()?.slot, view.finished, asked?.[1], model.lists[0]?.slot];
  const slot = slots.find((name) => model.bySlot.has(name));
  const now = [$("sentence").value, slot, model.revision, outbox.trouble];
  if (now.every((part, n) => part === asked?.[n])) return;
  asked = now;
  newTurn();
  for (const id of ["tagged", "resolved"]) fill($(id), now[0].trim() && "…");
  update();
}

$("sentence").addEventListener("input", followSentence);
