// Shows the OpenAPI document that the server put in the page, with a way to try each route.
const { document: api, simulators } = JSON.parse(document.querySelector("#data").textContent);
const base = location.pathname.replace(/\/docs$/, "");
const root = base.replace(new RegExp(`/(${simulators.map(([name]) => name).join("|")})$`), "");
// This page plays an episode of its own, and leaves alone that of a program at the same address.
const headers = { "X-Session-Id": `docs-${Math.random().toString(36).slice(2)}` };

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const contentOf = (message) => message?.content["application/json"];
const resolve = (schema) => (schema.$ref ? api.components.schemas[schema.$ref.split("/").pop()] : schema);

function typeOf(schema) {
  const { type, items, anyOf, enum: values } = resolve(schema);
  if (values) return values.join(" | ");
  if (items) return `list of ${typeOf(items)}`;
  return [type ?? anyOf?.map(typeOf) ?? "any"].flat().join(" or ");
}

function fieldsOf(schema) {
  const { properties = {}, items, anyOf } = resolve(schema);
  if (anyOf) {
    const forms = [...new Map(anyOf.map((form) => [JSON.stringify(form), form])).values()];
    return forms.flatMap((form, index) => [index > 0 && make("p", {}, "or"), fieldsOf(form)].flat());
  }
  if (items) return fieldsOf(items);
  const line = ([name, field]) =>
    make("li", {}, make("code", {}, name), `: ${typeOf(field)}. ${field.description ?? ""}`, fieldsOf(field));
  return Object.keys(properties).length > 0 ? [make("ul", {}, Object.entries(properties).map(line))] : [];
}

function trial(path, method, example) {
  const body = example && make("textarea", { ariaLabel: "Body", rows: 3, spellcheck: false, value: JSON.stringify(example) });
  const reply = make("pre", { tabIndex: 0, ariaLive: "polite" });
  const send = async () => {
    try {
      const response = await fetch(base + path, { method, headers, body: body?.value });
      reply.textContent = `${response.status}\n${JSON.stringify(await response.json(), null, 2)}`;
    } catch (error) {
      reply.textContent = `No answer: ${error.message}`;
    }
  };
  return [body, make("p", {}, make("button", { onclick: send }, "Send")), reply];
}

function route(path, method, { summary, parameters, requestBody, responses }) {
  const request = contentOf(requestBody);
  const parameter = ({ name, description, in: place }) => make("li", {}, make("code", {}, name), ` (${place}): ${description}.`);
  const section = (title, parts) => (parts.length > 0 ? [make("h3", {}, title), ...parts] : []);
  return make(
    "details",
    {},
    make("summary", {}, make("code", {}, make("b", {}, method), ` ${path}`), ` ${summary}`),
    trial(path, method, request?.example),
    section("Parameters", parameters.length > 0 ? [make("ul", {}, parameters.map(parameter))] : []),
    section("Body", fieldsOf(request?.schema ?? {})),
    section("Reply", fieldsOf(contentOf(responses[200]).schema)),
  );
}

const frame = (type) => ({ type, data: contentOf(api.paths[`/${type}`].post.requestBody).example });
document.title = document.querySelector("h1").textContent = api.info.title;
document.querySelector("#about").textContent = api.info.description;
document.querySelector("#socket").textContent = `${location.origin.replace("http", "ws")}${base}/ws`;
document.querySelector("#frames").textContent = [frame("reset"), frame("step"), { type: "state" }, { type: "close" }].map((each) => JSON.stringify(each)).join("\n");
document.querySelector("nav").append(...simulators.map(([name, subject]) => make("a", { href: `${root}/${name}/docs` }, subject)));
for (const [path, methods] of Object.entries(api.paths)) {
  for (const [method, operation] of Object.entries(methods)) document.querySelector("main").append(route(path, method.toUpperCase(), operation));
}
