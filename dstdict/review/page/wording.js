// Entries in everyday words, for a reviewer who has read no manual.

import { html } from "./dom.js";
import { model, own } from "./model.js";

export const number = (count) => count.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (names, type = "conjunction") =>
  new Intl.ListFormat("en", { type }).format(names);
export const quoted = (phrase) => `“${phrase}”`;

export function nameOf({ part, slot, value, said }) {
  if (part !== "slots" && value === "name") return `(words for ${slot})`;
  if (part !== "slots") return own(model.about.listNames, value) ?? value;
  return said ? `${value} (${said})` : value;
}

export function questionOf({ list, entry }) {
  const { part, slot, value, described } = list;
  const ask = (...rest) => ["Does ", html("strong", {}, entry.phrase), ...rest, "?"];
  const bold = (text) => html("b", {}, text);
  if (part === "slots") {
    return ask(" mean ", bold(described.kind === "boolean" ? `${slot}: ${value}` : nameOf(list)));
  }
  if (value === "name") return ask(" mean ", bold(slot), " in general");
  return ask(" mean ", bold(`no preference about ${slot}`));
}

// Returns a class for the style sheet, and the label.
export function stateOf({ status, reviewed, sources }) {
  const isAccepted = status === "accepted";
  if (reviewed && status !== "suggested") {
    return [`reviewed ${status}`, isAccepted ? "✓ Accepted" : "✕ Rejected"];
  }
  if (status === "rejected") return ["rejected", "Left out by the computer"];
  if (isAccepted && sources.includes("user")) return ["accepted", "Included from your own lists"];
  return [status, `Unanswered, ${isAccepted ? "included" : "left out"} for now`];
}

export function heardOf({ count, example }) {
  const often =
    count && `Your users said it ${["once", "twice"][count - 1] ?? counted(count, "time")}`;
  if (!example) return often && `${often}.`;
  return [often ? `${often}, as in ` : "A user said ", html("q", {}, example)];
}

export function strengthOf({ probability, distance }) {
  const { radius } = model.settings;
  if (probability !== undefined) {
    const [, words] = model.about.probabilities.find(([least]) => probability >= least);
    return `The computer thinks that this is ${words}.`;
  }
  if (distance === undefined || radius === undefined) return "";
  return `The computer finds it ${distance <= radius ? "close" : "not so close"} in meaning.`;
}

export function sourcesOf({ sources }) {
  const names = sources.map((name) => own(model.about.sourceNames, name) ?? name);
  return names.length ? `Where it came from: ${names.join("; ")}.` : "";
}

// The server gives everyday words for each of the build's messages, with `{}` for a value.
export function doubtOf({ reason }) {
  if (!reason) return "";
  for (const [message, words] of Object.entries(model.about.reasons)) {
    const [start, end] = message.split("{}");
    if (end === undefined ? reason === start : reason.startsWith(start) && reason.endsWith(end)) {
      const value = reason.slice(start.length, reason.length - (end?.length ?? 0));
      return `Take care: ${words.replace("{}", () => value)}.`;
    }
  }
  return `Take care: ${reason}.`;
}
