// Builds and updates elements. Strings only ever become text nodes or attribute values, never markup.

const handlers = new WeakMap();

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child != null && child !== false)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

function listen(element, given) {
  for (const name of Object.keys(handlers.get(element) ?? {})) element[name] = null;
  handlers.set(element, given);
  Object.assign(element, given);
}

function build(element, parts) {
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  const given = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) given[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  listen(element, given);
  element.append(...nodes(parts));
  return element;
}

/** An HTML element, from optional attributes and any children. */
export const h = (tag, ...parts) => build(document.createElement(tag), parts);

/** An SVG element. */
export const s = (tag, ...parts) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), parts);

/** Changes only what differs, so that focus, typed text, selection and scrolling survive a refresh. */
export function update(parent, ...children) {
  const wanted = nodes(children);
  const present = [...parent.childNodes];
  wanted.forEach((node, i) => (i < present.length ? change(present[i], node) : parent.append(node)));
  present.slice(wanted.length).forEach((node) => node.remove());
}

function change(old, node) {
  if (old.nodeName !== node.nodeName || old.id !== node.id) {
    old.replaceWith(node);
  } else if (node instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
  } else {
    for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    listen(old, handlers.get(node));
    update(old, [...node.childNodes]);
  }
}
