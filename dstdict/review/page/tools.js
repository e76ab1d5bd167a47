// Beside the entries: the linter's findings, and downloads.

import { ask } from "./api.js";
import { $, debounced, fill, html, onChoice, turns } from "./dom.js";
import { changes, listAt, model } from "./model.js";
import { flush } from "./outbox.js";
import { listInView, open } from "./view.js";
import { number } from "./wording.js";

const FINDINGS_SHOWN = 50;
const newTurn = turns();
let findings = [];

function findingItems() {
  const slot = listInView()?.slot;
  const weight = (found) => 2 * (found.slot === slot) + (found.severity === "error");
  const items = findings
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, FINDINGS_SHOWN)
    .map((found, n) =>
      html(
        "li",
        { class: found.severity },
        html("button", { "data-number": n }, `${found.slot} › ${found.value}`),
        ` ${found.problem}. `,
        html("small", {}, found.remedy),
      ),
    );
  const more = findings.length - items.length;
  if (more || !items.length)
    items.push(html("li", {}, more ? `And ${number(more)} more.` : "None found."));
  return items;
}

export const checkFindings = debounced(async () => {
  const isLatest = newTurn();
  const found = await ask("findings").catch(() => null);
  if (!isLatest()) return;
  findings = found ?? [];
  fill($("findings"), found ? findingItems() : html("li", {}, "They cannot be checked just now."));
}, 300);

onChoice($("findings"), (n) => {
  const { slot, value, phrase } = findings[n];
  open(listAt("slots", slot, value), phrase);
  $("card").focus();
});

async function download() {
  if (!(await flush())) throw new Error("Some answers are not saved, so the file would lack them.");
  const { name, content, notes } = await ask("download", { format: $("format").value });
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return [`Downloaded ${name}.`, ...notes].join("\n");
}

export function offerDownloads() {
  const formats = Object.entries(model.about.formatNames);
  fill(
    $("format"),
    formats.map(([value, name]) => html("option", { value }, name)),
  );
  changes.addEventListener("file", () => fill($("downloaded"))); // That download is now out of date.
  $("download").addEventListener("submit", async (event) => {
    event.preventDefault();
    const failed = (error) => html("span", { class: "error" }, `Not downloaded. ${error.message}`);
    fill($("downloaded"), await download().catch(failed));
  });
}
