import { api } from "../lib/api.js";
import { changed, follows } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { compact, count, dollars, number } from "../lib/format.js";
import { button, choice } from "../lib/forms.js";
import { empty, loaded } from "../lib/states.js";
import { wide } from "../lib/wide.js";
import { backlog } from "./backlog.js";
import { chart, sum, swatch } from "./chart.js";

const MEASURES = {
  tokens: { exact: (value) => count(value, "token"), brief: compact },
  cost: { exact: dollars, brief: dollars },
};

export function view() {
  let [days, measure] = [30, "tokens"];
  const report = loaded(async () => {
    const { items, allowance, server_allowance: servers } = await api.get("/usage", { days });
    const plot = h("div");
    const draw = (chosen) => fill(plot, chart(items, { days, measure: (measure = chosen), ...MEASURES[chosen] }));
    return [
      totals(items, allowance, servers),
      h("section.card", items.length
        ? [
            h("div.toolbar", h("h2", "By day"), choice("Measure", [["tokens", "Tokens"], ["cost", "Cost"]], measure, draw)),
            draw(measure),
            breakdown(items),
            h("small", "Costs are estimates from list prices. Days end at midnight UTC."),
          ]
        : empty("usage", "No model calls in these days", "Tokens and their cost show here once you have talked to Mia."),
      ),
    ];
  });
  const periods = [7, 30, 90].map((each) => [each, `${each} days`]);
  return h("div.page",
    h("div.toolbar", h("h1", "Usage"), h("div.actions",
      choice("Period", periods, days, (chosen) => ((days = chosen), report.reload())),
      button("Refresh", () => changed("return"), { icon: "retry" }),
    )),
    follows(report, "return", report.reload),
    backlog(),
  );
}

const cost = (rows) => (rows.length && rows.every((row) => row.cost === null) ? "Not known" : dollars(sum(rows, "cost")));

function totals(rows, own, servers) {
  const tile = (label, value, ...more) => h("div.card", h("dt", label), h("dd", h("strong", value), more));
  const unpriced = rows.some((row) => row.cost === null) && h("small", "Leaves out models with no list price");
  const today = (label, { used, limit }) =>
    tile(label, number(used), limit !== null && [
      h("progress", { value: used, max: limit, "aria-label": label }),
      h("small", `of ${number(limit)} allowed `, used >= limit && h("span.badge.bad", "Used up")),
    ]);
  return h("dl.tiles",
    tile("Tokens", number(sum(rows, "tokens"))),
    tile("Estimated cost", cost(rows), unpriced),
    tile("Calls", number(sum(rows, "calls"))),
    today("Tokens today", own),
    servers && today("All spaces today", servers),
  );
}

function breakdown(rows) {
  const groups = [...Map.groupBy(rows, (row) => `${row.purpose} ${row.model}`).values()];
  const line = (group) =>
    h("tr",
      h("td", swatch(group[0].purpose)),
      h("td", group[0].model),
      ["calls", "input_tokens", "output_tokens"].map((measure) => h("td", number(sum(group, measure)))),
      h("td", cost(group)),
    );
  return wide(h("table.figures",
    h("thead", h("tr", ["Purpose", "Model", "Calls", "Tokens in", "Tokens out", "Cost"].map((name) => h("th", name)))),
    h("tbody", groups.sort((a, b) => sum(b, "tokens") - sum(a, "tokens")).map(line)),
  ));
}
