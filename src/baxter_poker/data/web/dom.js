// Small helpers for building the page. Strings become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A new element. Children that are false or empty are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

/** Runs `draw` only when its arguments differ from the last, which keeps focus and scrolling. */
export function whenChanged(draw) {
  let drawn;
  return (...values) => {
    const wanted = JSON.stringify(values);
    if (wanted !== drawn) draw(...values);
    drawn = wanted;
  };
}

export const sentence = (text) => capitalised(text).replace(/[^.!?…]$/, "$&.");

/** Shows `text` in the element, or hides the element if there is none. */
export function showText(id, text) {
  const node = byId(id);
  if (node.textContent !== text) node.textContent = text;
  node.hidden = !text;
}
