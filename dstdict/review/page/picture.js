// A slot's values and phrases, before and after counter-fitting.

import { ask } from "./api.js";
import { $, html, svg } from "./dom.js";

const [WIDTH, HEIGHT, MARGIN] = [480, 400, 30];
const [LETTER, LINE] = [6.6, 13]; // a label's size, near enough to keep labels apart

// The free spot nearest to a dot.
function labelBox(x, y, width, taken) {
  for (const lines of [0, -1, 1, -2, 2, -3, 3, -4, 4]) {
    for (const left of [x + 8, x - 8 - width]) {
      const box = { left, top: y + (lines - 0.5) * LINE, width };
      const meets = (other) =>
        Math.abs(other.top - box.top) < LINE - 1 &&
        other.left < left + width &&
        left < other.left + other.width;
      const isInside = left > 0 && left + width < WIDTH && box.top > 0 && box.top + LINE < HEIGHT;
      if (isInside && !taken.some(meets)) return box;
    }
  }
  return null;
}

function plane(points, side, caption) {
  const values = [...new Set(points.map((point) => point.value))];
  const scaled = (axis, size) => {
    const all = points.flatMap((point) => [point.before[axis], point.after[axis]]);
    const [low, high] = [Math.min(...all), Math.max(...all)];
    return (at) => MARGIN + ((at[axis] - low) / (high - low || 1)) * (size - 2 * MARGIN);
  };
  const [across, down] = [scaled(0, WIDTH), scaled(1, HEIGHT)];
  const dots = points
    .map((point) => ({ ...point, x: across(point[side]), y: down(point[side]) }))
    .sort((a, b) => (b.status === "value") - (a.status === "value"));
  const taken = dots.map(({ x, y }) => ({ left: x - 4, top: y - LINE / 2, width: 8 }));
  const marks = dots.map(({ x, y, text, status, value }) => {
    const box = labelBox(x, y, text.length * (LETTER + (status === "value")) + 4, taken);
    if (box) taken.push(box);
    const end = box && { x2: box.left > x ? box.left : box.left + box.width, y2: box.top + LINE / 2 };
    return svg(
      "g",
      { class: `${status} hue-${values.indexOf(value)}` },
      svg("title", {}, status === "value" ? text : `${text} → ${value}`),
      box && svg("line", { x1: x, y1: y, ...end }),
      svg("circle", { cx: x, cy: y, r: status === "value" ? 6 : 3 }),
      box && svg("text", { x: box.left + 2, y: box.top + LINE - 3 }, text),
    );
  });
  const drawing = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" }, marks.reverse());
  drawing.setAttribute("aria-label", caption);
  return html("figure", {}, html("figcaption", {}, caption), drawing);
}

export async function showPicture({ slot, value }) {
  $("picture-title").textContent = slot;
  $("planes").replaceChildren(html("p", {}, "Loading the vectors. The first time is slow."));
  $("picture").showModal();
  try {
    const points = await ask("picture", { slot, value });
    if ($("picture-title").textContent !== slot) return;
    $("planes").replaceChildren(
      plane(points, "before", "Before counter-fitting"),
      plane(points, "after", "After"),
      html("p", {}, "Both have the same axes. Hollow dots are only suggested."),
    );
  } catch (error) {
    $("planes").replaceChildren(html("p", { class: "error" }, error.message));
  }
}
