/** Keeps each file and entry as the reader left it, since every cursor is a page of its own. */
export function rememberOpened(): void {
  // Not the address, which may name the item by its name or by its id.
  const item = document.querySelector<HTMLElement>("[data-item]")?.dataset.item;
  for (const details of document.querySelectorAll<HTMLDetailsElement>("details[data-key]")) {
    const key = `${item} ${details.dataset.key}`;
    const remembered = sessionStorage.getItem(key);
    if (remembered !== null) details.open = remembered === "open";
    // Not `toggle`, which also fires for what the page itself has opened.
    details.querySelector("summary")?.addEventListener("click", () => {
      sessionStorage.setItem(key, details.open ? "closed" : "open");
    });
  }
}
