// Makes the page's elements. Text always goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const path = (polygons, attributes) =>
  svg("path", { d: polygons.map((polygon) => `M${polygon.join("L")}Z`).join(""), ...attributes });

export const circle = ([cx, cy], r, attributes) => svg("circle", { cx, cy, r, ...attributes });

export const tiles = (outline, attributes) =>
  svg("g", attributes, path(outline, { class: "body" }), path(outline, { class: "facets" }));

export const icon = (name, kind = "icon") => svg("svg", { class: kind }, svg("use", { href: `#${name}` }));

export const face = (player) => icon(player.face, `face ${player.color}`);

export const stars = (won, of = 3) =>
  html(
    "span",
    { class: "stars", role: "img", "aria-label": `${won} of ${of} stars` },
    ...Array.from({ length: of }, (_, index) => html("span", { class: index < won ? "won" : "" }, "★")),
  );

let toastTimer;

export function toast(text, seconds = 3) {
  $("toast").textContent = text;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), seconds * 1000);
}
