// Files that go with a message.

import { fill, h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { icon } from "../lib/icons.js";
import { toast } from "../lib/states.js";
import { openRecord } from "../memory/sources.js";

const MOST_FILES = 5;
const MOST_BYTES = 2_500_000;

const chip = (tag, name, attributes, ...more) => h(`${tag}.chip`, attributes, icon("document"), h("bdi", name), more);

/** Those of a sent message. One that has become a document opens it. */
export const attached = (files = []) =>
  files.length > 0 && h("ul.files", { "aria-label": "Attachments" }, files.map(({ id, name }) =>
    h("li", id ? chip("button", name, { onclick: () => openRecord("document", id) }) : chip("span", name, {})),
  ));

/** The files chosen for the next message. `removed` is called when a button has taken one out. */
export function tray(removed) {
  const node = h("ul.files", { "aria-label": "Files to send" });
  let files = [];
  let reading = Promise.resolve();

  function show(next) {
    files = next;
    const remove = (file) => (show(files.filter((each) => each !== file)), removed());
    fill(node, files.map((file) =>
      h("li", chip("span", file.name, {}, button(`Remove ${file.name}`, () => remove(file), { icon: "close", bare: true }))),
    ));
  }

  async function read(file) {
    const bytes = files.reduce((sum, { content }) => sum + atob(content).length, file.size);
    if (!file.size) throw new Error("It is empty.");
    if (files.length >= MOST_FILES) throw new Error(`A message may have ${MOST_FILES} files.`);
    if (bytes > MOST_BYTES) throw new Error(`A message’s files may have ${MOST_BYTES / 1e6} MB together. Import larger ones under Memory.`);
    const content = await base64(file);
    show([...files, { name: file.name, content }]);
  }

  return {
    node,
    add(chosen) {
      for (const file of chosen) {
        reading = reading.then(() => read(file)).catch((error) => toast(`“${file.name}” was not attached. ${error.message}`));
      }
    },
    ready: () => reading.then(() => files),
    restore: (taken) => show([...files, ...taken]),
    clear: () => show([]),
  };
}

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(new Error("It can’t be read."));
    reader.readAsDataURL(file);
  });
