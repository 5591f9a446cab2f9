// Makes the page match new HTML by changing only what differs, so that focus and typing stay.
// An element with an id is the same element for as long as the id is there.
// One with `data-own` belongs to a script, and is left alone.

export function morph(element, html) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  morphChildren(element, wanted.content);
}

const idOf = (node) => node.getAttribute?.("id");

function morphChildren(parent, wanted) {
  const ids = new Set([...wanted.childNodes].map(idOf));
  for (const child of [...parent.childNodes]) {
    if (idOf(child) && !ids.has(idOf(child))) child.remove();
  }
  let cursor = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    const match = findMatch(cursor, node);
    if (!match) {
      parent.insertBefore(node, cursor);
      continue;
    }
    cursor = removeUntil(cursor, match).nextSibling;
    morphNode(match, node);
  }
  removeUntil(cursor, null);
}

function findMatch(cursor, node) {
  for (; cursor; cursor = cursor.nextSibling) {
    if (cursor.nodeName === node.nodeName && idOf(cursor) === idOf(node)) return cursor;
    // Only a search for an id may pass over an element.
    if (!idOf(node) && cursor.nodeType === Node.ELEMENT_NODE) return null;
  }
  return null;
}

function removeUntil(cursor, end) {
  while (cursor !== end) {
    const next = cursor.nextSibling;
    cursor.remove();
    cursor = next;
  }
  return end;
}

function morphNode(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node.hasAttribute("data-own") || node.isEqualNode(wanted)) return;
  // Only attributes change, and a browser keeps what was typed or ticked over its attribute.
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || node.getAttribute(name) === value) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}
