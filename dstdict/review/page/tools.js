// Beside the entries: the linter's findings, a sentence to tag and resolve, and downloads.

import { ask } from "./api.js";
import { $, debounced, html, say } from "./dom.js";

const FINDINGS_SHOWN = 50;

async function drawFindings(slot, visit) {
  const findings = await ask("findings");
  const weight = (found) => 2 * (found.slot === slot) + (found.severity === "error");
  const items = findings
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, FINDINGS_SHOWN)
    .map((found) =>
      html(
        "li",
        { class: found.severity },
        html("button", { click: () => visit(found) }, `${found.slot} › ${found.value}`),
        ` ${found.problem}. `,
        html("small", {}, `${found.remedy} (${found.code})`),
      ),
    );
  const more = findings.length - items.length;
  if (more || !items.length) items.push(html("li", {}, more ? `And ${more} more.` : "None."));
  $("findings").replaceChildren(...items);
}

async function drawTags() {
  const text = $("sentence").value;
  const matches = text ? await ask("tag", { text }) : [];
  if (text !== $("sentence").value) return;
  const characters = [...text]; // the offsets count code points
  const parts = [];
  let done = 0;
  for (const { slot, value, start, end, negated } of matches) {
    parts.push(characters.slice(done, start).join(""));
    const said = characters.slice(Math.max(start, done), end).join("");
    const label = html("small", {}, `${slot} ${negated ? "≠" : "="} ${value}`);
    parts.push(html("mark", { class: negated ? "negated" : "" }, said, label));
    done = end;
  }
  $("tagged").replaceChildren(...parts, characters.slice(done).join(""));
}

const HOW = {
  listed: "is listed",
  typo: "has a typing error",
  position: "is a position",
  meaning: "is chosen by meaning",
};
const percent = (chance) => `${Math.round(chance * 100)}%`;

// The sentence is taken as an answer to a question about the slot in view.
async function drawResolution(slot) {
  const text = $("sentence").value;
  if (!text.trim() || !slot) return $("resolved").replaceChildren();
  const { value, confidence, how, negated, alternatives } = await ask("resolve", { slot, text });
  if (text !== $("sentence").value) return;
  const others = alternatives.map((other) => `${other.value} (${percent(other.confidence)})`);
  $("resolved").replaceChildren(
    `As an answer for ${slot}: `,
    html("strong", {}, value === null ? "no value" : `${negated ? "not " : ""}${value}`),
    value === null ? "." : `. It ${HOW[how]}, with a confidence of ${percent(confidence)}.`,
    others.length ? ` It might ${negated ? "deny" : "mean"} ${others.join(" or ")}.` : "",
  );
}

export async function download() {
  const { name, content, notes } = await ask("download", { format: $("format").value });
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say([`Downloaded ${name}.`, ...notes].join("\n"));
}

// Returns what to call whenever the dictionary has changed.
export function startTools(currentSlot, visit) {
  const failed = (error) => say(error.message, "error");
  const tag = debounced(() => {
    drawTags().catch(failed);
    drawResolution(currentSlot()).catch(failed);
  }, 80);
  const check = debounced(() => drawFindings(currentSlot(), visit).catch(failed), 300);
  $("sentence").addEventListener("input", tag);
  return () => {
    tag();
    check();
  };
}
