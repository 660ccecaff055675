// Keeps the page's text alive under the browser's translator.
//
// The translator puts <font> elements in the place of text nodes, and the page would go on writing
// to the nodes that were taken out. So each one goes back in, empty. As soon as the page changes
// one, its element gets its own text back, and the translator does that element again.
(() => {
  /** The text that each emptied node held. */
  const texts = new WeakMap();
  const isFont = (node) => node.nodeName === "FONT";

  const restore = (parent) => {
    for (const node of [...parent.childNodes]) {
      if (isFont(node)) node.remove();
      else if (texts.has(node)) node.data = texts.get(node);
      texts.delete(node);
    }
  };

  const observer = new MutationObserver((records) => {
    const translated = new Set(records.filter((record) => [...record.addedNodes].some(isFont)).map((record) => record.target));
    const changed = new Set();
    // From the last to the first, so that each node's neighbour is back before the node itself.
    for (const { target, addedNodes, removedNodes, nextSibling } of records.reverse()) {
      if (texts.delete(target)) changed.add(target.parentNode);
      for (const node of removedNodes) {
        if (node.nodeType === Node.TEXT_NODE && translated.has(target) && !target.closest("font")) {
          if (!texts.has(node)) texts.set(node, node.data);
          node.data = "";
          target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
          observer.observe(node, { characterData: true });
        } else if (texts.has(node)) {
          changed.add(target);
        } else if (isFont(node) && !translated.has(target)) {
          // The reader has asked for the original, and the translator may have made a copy of it.
          for (const copy of addedNodes) if (copy.nodeType === Node.TEXT_NODE && !texts.has(copy)) copy.remove();
          changed.add(target);
        }
      }
    }
    changed.forEach((parent) => parent && restore(parent));
    observer.takeRecords();
  });
  observer.observe(document.documentElement, { childList: true, subtree: true });
})();
