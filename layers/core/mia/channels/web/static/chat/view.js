import { randomId } from "../lib/api.js";
import { follows } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { replaceAddress } from "../lib/history.js";
import { links } from "../lib/routes.js";
import { session, tab } from "../lib/session.js";
import { notice, toast } from "../lib/states.js";
import { bar } from "./bar.js";
import { composer } from "./composer.js";
import { outbox } from "./outbox.js";
import { beginTemporary } from "./temporary.js";
import { thread } from "./thread.js";
import { welcome } from "./welcome.js";

export async function view(id, kind) {
  const chat = kind === "temporary" ? beginTemporary() : { id: id || randomId(), hasBegun: Boolean(id), drafts: tab };
  const takeBack = (...message) => typing.offer(...message);
  const messages = thread(chat, { welcome: welcome(chat, takeBack), takeBack, resume: () => typing.resume() });
  const typing = composer(chat, { send, stop: messages.stop });

  function send(body) {
    if (!chat.hasBegun && !chat.temporary) replaceAddress(links.chat(chat.id));
    chat.hasBegun = true;
    messages.send(outbox.add({ ...body, conversation_id: chat.id, temporary: chat.temporary }));
  }

  await messages.sync();
  if (session.may("write")) outbox.of(chat.id).forEach(messages.send);
  const takingFiles = (take) => (event) => {
    if (!typing.attach || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    take?.(event.dataTransfer.files);
  };
  const node = h("div.chat", { class: chat.temporary && "temporary", ondragover: takingFiles(), ondrop: takingFiles(typing.attach) },
    bar(chat), messages.node, unsentElsewhere(chat), typing, readers(chat),
  );
  follows(node, "return", () => messages.sync().catch(() => {}));
  return follows(node, "memory erasure", () => messages.sync({ afresh: true }).catch((error) => toast(error.message)));
}

function unsentElsewhere(chat) {
  const node = h("div.unsent");
  function draw() {
    const others = outbox.all().map(({ body }) => body).filter((body) => body.conversation_id !== chat.id);
    return fill(node, [...Map.groupBy(others, (body) => body.conversation_id)].map(([id, [{ message }]]) =>
      notice("Not sent yet: ", h("a", { href: links.chat(id), dir: "auto" }, message)),
    ));
  }
  return follows(draw(), "outbox", draw);
}

const readers = ({ temporary }) =>
  h("small.readers", temporary
    ? "Mia learns nothing from this chat, and deletes it when you leave."
    : ["Everyone with access to the space ", h("strong", session.me.space), " can read this chat."],
  );
