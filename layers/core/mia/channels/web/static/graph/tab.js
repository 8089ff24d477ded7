// The graph: around one entity at a time, or between two.

import { api, randomId } from "../lib/api.js";
import { follows } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { count, named } from "../lib/format.js";
import { afterTyping, button, searchBox } from "../lib/forms.js";
import { addStep, currentStep } from "../lib/history.js";
import { empty, loaded } from "../lib/states.js";
import { wide } from "../lib/wide.js";
import { factRow } from "../memory/facts.js";
import { drawing } from "./drawing.js";

const OVERVIEW = { entity: "", target: "" };
const MOST_OFFERS = 10;
const LONGEST_OFFER = 60;

export function tab() {
  const [from, to] = [nameBox("Find a name"), nameBox("Its link to another name")];
  let asked;
  const shown = loaded(() => {
    asked = currentStep() ?? OVERVIEW;
    [from.control.value, to.control.value] = [asked.entity, asked.target];
    return asked.target ? link(asked, explore) : picture(asked.entity, explore);
  });

  async function explore(entity, target = "") {
    const fromPicture = shown.contains(document.activeElement);
    if (entity !== asked.entity || target !== asked.target) addStep({ entity, target });
    await shown.reload();
    const centre = shown.querySelector(".centre");
    centre?.scrollIntoView({ block: "nearest" });
    if (fromPicture) centre?.focus({ preventScroll: true });
  }

  function onsubmit(event) {
    event.preventDefault();
    const [entity = "", target] = [from, to].map((box) => box.control.value.trim()).filter(Boolean);
    explore(entity, target);
  }
  return [
    h("form.toolbar.names", { role: "search", onsubmit },
      from,
      to,
      h("div.actions", h("button.button.primary", "Show"), button("Overview", () => explore(""), { icon: "graph" })),
    ),
    follows(shown, "memory step", shown.reload),
  ];
}

function nameBox(label) {
  const offers = h("datalist", { id: randomId() });
  async function offer() {
    const typed = box.control.value.trim();
    const names = typed.length > 1 ? await namesHolding(typed).catch(() => []) : [];
    if (typed === box.control.value.trim()) fill(offers, names.map((value) => h("option", { value })));
  }
  const box = searchBox(label, { maxlength: 200, list: offers.id, oninput: afterTyping(offer) });
  box.append(offers);
  return box;
}

/** The search index knows only whole words, so parts of a name are looked for in the facts. */
async function namesHolding(part) {
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const { items } = await api.get("/facts", { contains: part });
  const names = [...items.map(({ subject }) => subject), ...items.map(({ value }) => value)];
  const holding = names.filter((name) => name.length <= LONGEST_OFFER && folded(name).includes(folded(part)));
  return [...new Set(holding)].slice(0, MOST_OFFERS);
}

const canvas = (graph, options) => wide(drawing(graph, options), { hint: "Scroll for more", kind: "card canvas" });

const rows = (facts) => h("ul.rows", facts.map((fact) => h("li", factRow(fact))));

async function picture(entity, explore) {
  const graph = await api.get("/graph/picture", { entity });
  if (!graph.nodes.length && entity) return suggestions(entity, explore);
  if (!graph.nodes.length) {
    return empty("graph", "Nothing to draw yet", "Facts that name things, such as “Tove works at Orvel”, become the graph.");
  }
  return [
    canvas(graph, { centred: Boolean(entity), explore }),
    h("small", ["Press a name to see what surrounds it.", ...graph.cut_short].join(" ")),
    entity && (await factsOf(entity, graph.nodes[0].name)),
  ];
}

async function factsOf(entity, name) {
  const [own, incoming] = await Promise.all([
    api.get("/graph/properties", { entity }),
    api.get("/graph/relationships", { entity, direction: "in" }),
  ]);
  const facts = [...new Map([...own.facts, ...incoming.facts].map((fact) => [fact.id, fact])).values()];
  return [
    h("h2.label", `${named(name)}: ${count(facts.length, "fact")}`),
    rows(facts),
    h("small", [...new Set([...own.cut_short, ...incoming.cut_short])].join(" ")),
  ];
}

async function link({ entity, target }, explore) {
  const { paths, facts, unknown, cut_short: bounds } = await api.get("/graph/paths", { source: entity, target });
  if (unknown.includes("source")) return suggestions(entity, (name) => explore(name, target));
  if (unknown.includes("target")) return suggestions(target, (name) => explore(entity, name));
  if (!paths.length) return empty("graph", "No link was found", bounds.join(" ") || "No chain of facts joins these two.");
  if (!facts.length) return picture(entity, explore);
  return [
    canvas(await api.get("/graph/picture", { entity, target }), { centred: true, explore }),
    h("h2.label", `Linked in ${count(paths[0].hops, "step")}`),
    rows(facts),
    h("small", bounds.join(" ")),
  ];
}

async function suggestions(query, choose) {
  const [{ nodes }, holding] = await Promise.all([api.get("/graph/nodes", { query }), namesHolding(query)]);
  const offers = [...new Set([...holding, ...nodes])].map((name) => [button(name, () => choose(name)), " "]);
  if (offers.length) return empty("search", "Do you mean one of these?", offers);
  return empty("search", `No fact names “${query}”`, "Try another spelling, or the overview.");
}
