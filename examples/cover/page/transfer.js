// Carries both saves in one file to another browser or address, which has a storage of its own.

import { $ } from "./elements.js";
import { download, offerToOpen, textOf } from "./files.js";
import { confirmLoss, notify, whenReady } from "./screens.js";
import { parsed } from "./storage.js";

const ENVELOPE = { format: "polyblok-cover-saves", version: 1 };

/** Each session with its save in a file's data. A single save will do too, such as one that was set aside. */
function savesIn(data, sessions) {
  const isWhole = data?.format === ENVELOPE.format;
  if (isWhole && data.version !== ENVELOPE.version) throw new Error("it is from another version of Cover");
  const found = [...sessions]
    .map(([name, session]) => [session, isWhole ? data[name] : data?.format === session.slot.key && data])
    .filter(([, save]) => save);
  if (!found.length) throw new Error("it holds no saves of Cover");
  return found;
}

/** Nothing changes unless every save can be read. A save without a game adds only its stars. */
async function load(file, sessions) {
  const data = parsed(await textOf(file));
  let views;
  try {
    const view = async ([session, save]) => ({ session, ...(await session.ask("view", { save })) });
    views = await Promise.all(savesIn(data, sessions).map(view));
  } catch (error) {
    throw new Error(`${file.name}: ${error.message}`);
  }
  const replace = async () => {
    const taken = await Promise.all(views.map(({ session, save, game }) => session.take(save, Boolean(game))));
    if (taken.every(Boolean)) notify("Your saves are loaded.");
  };
  const differs = ({ session, save }) => JSON.stringify(save) !== JSON.stringify(session.save);
  if (!views.some((view) => view.game && view.session.isUnderway && differs(view))) return replace();
  confirmLoss("The file replaces a game that is not finished.", ["Keep my game"], ["Load the file", replace]);
}

/** `sessions` has the ladder's and free play's, by name. */
export function offerTransfer(sessions) {
  $("download-saves").addEventListener("click", () => {
    const saves = Object.fromEntries([...sessions].map(([name, session]) => [name, session.save]));
    download("cover-saves.json", `${JSON.stringify({ ...ENVELOPE, ...saves })}\n`);
  });
  offerToOpen($("load-saves"), (file) =>
    whenReady(() => load(file, sessions).catch((error) => notify(`That did not work: ${error.message}.`))),
  );
}
