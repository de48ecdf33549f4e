import { get } from "./api.js";
import { decide, undo } from "./decide.js";
import { action, button, count, dateOf, element, quiet } from "./dom.js";
import { filters } from "./filters.js";
import { load, view } from "./view.js";

const PAGE = 100;

export async function historyPage(_name, signal) {
  let limit = PAGE;
  const list = element("section");
  const { people } = await get("history", { limit: 0 });
  const by = element("select", {}, new Option("Anyone", ""), people.map((name) => new Option(name)));
  const day = () => element("input", { type: "date" });
  const chosen = filters({ by: ["Person", by], from: ["From", day()], to: ["To", day()], text: ["Word or note", element("input")] }, show);

  function show() {
    return load(list, null, async () => {
      const { from, to, ...others } = chosen.values();
      const { decisions, total } = await get("history", { ...others, since: midnight(from, 0), before: midnight(to, 1), limit });
      const more = total > limit && button("Show more", () => ((limit += PAGE), show()));
      return [quiet(count(total, "decision")), element("ul.history", {}, decisions.map(row)), more];
    });
  }

  if (!signal.aborted) view.refresh = show;
  return [element("h1", {}, "History"), chosen.node, await show()];
}

// The start of a local day, some days after the given one.
function midnight(date, later) {
  if (!date) return "";
  const time = new Date(`${date}T00:00`);
  time.setDate(time.getDate() + later);
  return time.toISOString();
}

function row({ id, at, by, summary, note, status }) {
  const isUndone = status.startsWith("undone");
  return element(
    isUndone ? "li.undone" : "li",
    {},
    element("span.quiet", {}, dateOf(at)),
    element("b", {}, by),
    element("span", {}, element("span.summary", {}, summary), note && element("q", {}, note), element("span.mark", {}, status.replace(/^undone (\S+)/, (_, at) => `undone ${dateOf(at)}`))),
    element(
      "span.tools",
      {},
      status.startsWith("it waits") && action("Confirm", () => decide("confirm", { id }, `confirm ${summary}`)),
      !isUndone && action("Undo", () => undo([id]), { ariaLabel: `Undo ${summary}` }),
    ),
  );
}
