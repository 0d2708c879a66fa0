// Makes the page's elements. Text always goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

/** An attribute that is undefined is left out, and one named like "onclick" is a listener. */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** The names whose value is true, as a class attribute. */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

export const listItems = (texts) => texts.map((text) => html("li", {}, text));

export const path = (polygons, attributes) =>
  svg("path", { d: polygons.map((polygon) => `M${polygon.join("L")}Z`).join(""), ...attributes });

export const circle = ([cx, cy], r, attributes) => svg("circle", { cx, cy, r, ...attributes });

/** The four-sided strips along a cell's sides, and whether each faces the light at the top left. */
function bevels(polygon) {
  const center = [0, 1].map((axis) => polygon.reduce((sum, point) => sum + point[axis], 0) / polygon.length);
  const inset = (point) => point.map((value, axis) => (0.72 * value + 0.28 * center[axis]).toFixed(3));
  return polygon.map((start, index) => {
    const end = polygon[(index + 1) % polygon.length];
    const lit = start[0] + start[1] + end[0] + end[1] < 2 * (center[0] + center[1]);
    return { strip: [start, end, inset(end), inset(start)], lit };
  });
}

/** A piece, from the kit's `outline` and `polygons`. */
export function tiles({ outline, polygons }, attributes) {
  const sides = polygons.flatMap(bevels);
  const strips = (lit) => sides.filter((side) => side.lit === lit).map(({ strip }) => strip);
  return svg(
    "g",
    attributes,
    path(outline, { class: "body" }),
    path(strips(true), { class: "lit" }),
    path(strips(false), { class: "shaded" }),
    path(outline, { class: "rim" }),
  );
}

/** A color as it looks on the board, with its pattern in Giant. */
export const swatch = (color) =>
  svg(
    "svg",
    { class: `swatch ${color}`, viewBox: "0 0 1 1", role: "img", "aria-label": color },
    ...["body", "rim"].map((layer) => svg("rect", { class: layer, width: 1, height: 1 })),
  );

export const icon = (name, kind = "icon") => svg("svg", { class: kind }, svg("use", { href: `#${name}-icon` }));

export const face = (name, color) => icon(name, `face ${color}`);

export const stars = (won, of = 3) =>
  html(
    "span",
    { class: "stars", role: "img", "aria-label": `${won} of ${of} stars` },
    ...Array.from({ length: of }, (_, index) => (index < won ? html("span", { class: "won" }, "★") : "☆")),
  );

export function radio(name, value, checked, ...label) {
  const input = html("input", { type: "radio", name, value, checked: checked ? "" : undefined });
  return html("label", { class: "option" }, input, ...label);
}
