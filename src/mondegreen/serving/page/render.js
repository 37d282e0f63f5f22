// Text from the user or the model enters the page only as text nodes, never as markup.

const REASONS = {
  silence: "Nothing was said.",
  out_of_scope: "This is not a request that the model knows.",
  negated: "The speaker asked for this not to be done.",
  ambiguous: "It fits more than one reading. Ask which one was meant.",
  low_confidence: "No reading is likely enough to act on. Ask again.",
};
const MATCHES = { exact: "an exact match", synonym: "a synonym", sound: "matched by sound", type: "read by rule" };

export const getElement = (id) => document.getElementById(id);
const formatPercent = (probability) => `${Math.round(100 * probability)}%`;

function createElement(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

const createDefinition = (term, ...description) => [createElement("dt", term), createElement("dd", ...description)];

function createHypothesis(text, slots) {
  const characters = Array.from(text); // offsets count code points, and a string's indices do not
  const item = createElement("li");
  let offset = 0;
  for (const { name, start, end } of slots.toSorted((a, b) => a.start - b.start)) {
    if (start < offset) continue;
    const mark = Object.assign(createElement("mark", characters.slice(start, end).join("")), { title: name });
    item.append(characters.slice(offset, start).join(""), mark);
    offset = end;
  }
  item.append(characters.slice(offset).join(""));
  return item;
}

function createSlot({ name, value, heard, match, confidence, alternatives }) {
  const notes = [heard === null ? "implied" : `heard “${heard}”`];
  if (value !== null) notes.push(MATCHES[match] ?? "not in any list", formatPercent(confidence));
  return createDefinition(
    name,
    value === null ? createElement("em", "no value fits; ask for it again") : createElement("strong", value),
    createElement("small", notes.join(" · ")),
    ...alternatives.map((other) => createElement("small", `or ${other.value} · ${formatPercent(other.confidence)}`)),
  );
}

function createCommand({ intents, slots, confidence }) {
  return createElement(
    "li",
    createElement("b", intents.map(({ name }) => name).join(" + ") || "Slots without an intent"),
    createElement("small", ` ${formatPercent(confidence)}`),
    createElement("dl", ...slots.flatMap(createSlot)),
  );
}

function createIntentRow({ name, confidence }) {
  const cells = [name, Object.assign(createElement("progress"), { value: confidence }), formatPercent(confidence)];
  return createElement("tr", ...cells.map((cell) => createElement("td", cell)));
}

export function renderResult(hypotheses, result) {
  const { commands, domain, rejected, reason, ranking, slots } = result;
  const count = `${commands.length} command${commands.length === 1 ? "" : "s"}`;
  getElement("verdict").textContent = rejected ? "No action" : count;
  getElement("confidence").textContent = rejected
    ? ""
    : [`${formatPercent(result.confidence)} likely to be right`, domain && `domain ${domain}`].filter(Boolean).join(" · ");
  getElement("reason").textContent = REASONS[reason] ?? "";
  getElement("commands").replaceChildren(...commands.map(createCommand));
  getElement("nbest").replaceChildren(
    ...hypotheses.map((text, rank) => createHypothesis(text, slots.filter((slot) => slot.hypothesis === rank))),
  );
  // Beside these two reasons, an intent at 99% would read as a contradiction.
  getElement("ranking").hidden = !ranking.length || reason === "silence" || reason === "out_of_scope";
  getElement("ranking").tBodies[0].replaceChildren(...ranking.map(createIntentRow));
  getElement("json").textContent = JSON.stringify(result, null, 2);
  getElement("result").hidden = false;
}

function describeSlot({ type, values, value_count: valueCount }) {
  const hiddenCount = valueCount - values.length;
  const count = hiddenCount.toLocaleString("en");
  const rest = hiddenCount && (values.length ? `and ${count} more` : `a private list of ${count}`);
  return [type && `any ${type}`, ...values, rest].filter(Boolean).join(", ") || "any words";
}

function setOptions(select, names) {
  const selected = select.value;
  select.replaceChildren(new Option("none", ""), ...names.map((name) => new Option(name, name)));
  select.value = names.includes(selected) ? selected : "";
}

export function renderModel(info, { examples, slots }, onExample) {
  getElement("model").textContent = info.file;
  getElement("labels").querySelector("dl").replaceChildren(
    ...(info.intents.length ? createDefinition("intents", info.intents.join(", ")) : []),
    ...slots.flatMap((slot) => createDefinition(slot.name, describeSlot(slot))),
  );
  getElement("labels").hidden = false;
  getElement("examples").querySelector(".chips").replaceChildren(
    ...examples.map((text) => Object.assign(createElement("button", text), { type: "button", onclick: () => onExample(text) })),
  );
  getElement("examples").hidden = !examples.length;
  for (const id of ["expect", "catalog-slot"]) setOptions(getElement(id), info.slots);
}
