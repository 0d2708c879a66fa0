// Files that the player opens or downloads.

import { html } from "./elements.js";

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
}

/** A button opens the browser's chooser, and `onFile` gets the file. The same one may be chosen again. */
export function offerToOpen(button, onFile) {
  const input = html("input", { type: "file", hidden: "" });
  button.after(input);
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) onFile(file);
  });
}

const MAX_KILOBYTES = 512;

function read(file, method) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_KILOBYTES * 1000) throw new Error(`${file.name}: it is larger than ${MAX_KILOBYTES} kB`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name}: it cannot be read`));
    reader[method](new Blob([file]));
  });
}

export const textOf = (file) => read(file, "readAsText");

export const base64Of = async (file) => (await read(file, "readAsDataURL")).split(",")[1] ?? "";
