// A value's phrases among its nearest siblings', before and after counter-fitting.

import { ask } from "./api.js";
import { $, fill, html, svg, turns } from "./dom.js";
import { nameOf } from "./wording.js";

const [HEIGHT, MARGIN, GAP] = [380, 30, 8]; // pixels
const CAPTIONS = {
  before: "Before: as words are used in general, where opposites can lie close",
  after: "After: as the computer sees them, with the values pushed apart",
};
const newTurn = turns();
let points = [];

const meets = (a, b) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

// The free spot nearest to a dot. There always is one, since the plane may grow downwards.
function freeSpot({ x, y }, { width, height }, taken, planeWidth) {
  const lefts = [x + GAP, x - GAP - width].map((left) =>
    Math.max(0, Math.min(left, planeWidth - width)),
  );
  for (let away = 0; ; away += 4) {
    const tops = [y - height / 2 + away, y - height / 2 - away].filter((top) => top >= 0);
    const boxes = tops.flatMap((top) => lefts.map((left) => ({ left, top, width, height })));
    const free = boxes.find((box) => !taken.some((other) => meets(box, other)));
    if (free) return free;
  }
}

// Both planes have the same axes, so that distances can be compared.
function scale(axis, size) {
  const all = points.flatMap((point) => [point.before[axis], point.after[axis]]);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  return (at) => MARGIN + ((at[axis] - low) / (high - low || 1)) * (size - 2 * MARGIN);
}

// Labels are HTML, so that a long one wraps and each can be measured.
function drawPlane(plane, side) {
  const values = [...new Set(points.map((point) => point.value))];
  const [across, down] = [scale(0, plane.clientWidth), scale(1, HEIGHT)];
  const dots = points
    .map((point) => ({ ...point, x: across(point[side]), y: down(point[side]) }))
    .map((dot) => ({ ...dot, kind: `${dot.status} hue-${values.indexOf(dot.value)}` }))
    .sort((a, b) => (b.status === "value") - (a.status === "value"));
  const taken = dots.map(({ x, y }) => ({ left: x - 5, top: y - 5, width: 10, height: 10 }));
  const marks = dots.map((dot) => {
    const label = plane.appendChild(html("span", { class: dot.kind }, dot.text));
    const box = freeSpot(dot, label.getBoundingClientRect(), taken, plane.clientWidth);
    taken.push(box);
    Object.assign(label.style, { left: `${box.left}px`, top: `${box.top}px` });
    const x2 = Math.max(box.left, Math.min(dot.x, box.left + box.width));
    return svg(
      "g",
      { class: dot.kind },
      svg("line", { x1: dot.x, y1: dot.y, x2, y2: box.top + box.height / 2 }),
      svg("circle", { cx: dot.x, cy: dot.y, r: dot.status === "value" ? 6 : 3 }),
    );
  });
  plane.prepend(svg("svg", {}, marks.reverse()));
  plane.style.height = `${Math.max(HEIGHT, ...taken.map((box) => box.top + box.height))}px`;
}

function drawPlanes() {
  const label = `It shows ${points.map((point) => point.text).join(", ")}.`;
  const planes = Object.keys(CAPTIONS).map((side) => {
    return [side, html("div", { class: "plane", role: "img", "aria-label": label, tabindex: 0 })];
  });
  const figure = ([side, plane]) =>
    html("figure", {}, html("figcaption", {}, CAPTIONS[side]), plane);
  $("planes").replaceChildren(...planes.map(figure));
  for (const [side, plane] of planes) drawPlane(plane, side);
}

export async function showPicture(list) {
  const [isLatest, name] = [newTurn(), nameOf(list)];
  points = [];
  fill($("picture-title"), `${name}, and the nearest other values of ${list.slot}`);
  fill($("picture-note"), "Drawing… The first picture is slow.");
  fill($("planes"));
  $("picture").showModal();
  try {
    const found = await ask("picture", { slot: list.slot, value: list.value });
    if (!isLatest() || !$("picture").open) return;
    points = found;
    fill(
      $("picture-note"),
      "Phrases that lie close together are alike in meaning. Large dots are values, and ",
      html("b", { class: "hue-0" }, name),
      " is the underlined one. Small dots are each value's first few phrases, in its colour.",
      " Hollow ones are left out for now. Look twice at a phrase that lies among another colour.",
    );
    drawPlanes();
  } catch (error) {
    if (isLatest())
      fill($("picture-note"), html("span", { class: "error" }, `No picture: ${error.message}`));
  }
}

addEventListener("resize", () => $("picture").open && points.length && drawPlanes());
