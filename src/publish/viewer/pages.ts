import { nameOf } from "../store/items.js";
import { html, type Markup, page, viewerScript } from "./html.js";
import type { Item, Library, Listed } from "./library.js";

const ITEMS_A_PAGE = 100;

export const itemUrl = (id: string): string => `/items/${encodeURIComponent(id)}`;

export const shownTime = (time = ""): string => time.replace("T", " ").replace(/\.\d+Z$/, " UTC");

function listRow(listed: Listed): Markup {
  // An id keeps only the ASCII of a name.
  const { id } = listed;
  const label = "manifest" in listed ? listed.manifest.name + id.slice(nameOf(id).length) : id;
  const link = html`<td><a href="${itemUrl(id)}">${label}</a></td>`;
  if ("error" in listed)
    return html`<tr>${link}<td class="error" colspan="4">${listed.error}</td></tr>`;
  const { kind, startedAt, publishedAt, redactions } = listed.manifest;
  return html`<tr>${link}<td>${kind}</td><td data-name="Started">${shownTime(startedAt)}</td><td data-name="Published">${shownTime(publishedAt)}</td><td data-name="Masked">${redactions}</td></tr>`;
}

/** `null` past the last page. Pages count from 1. */
export async function indexPage(library: Library, number: number): Promise<string | null> {
  const ids = await library.ids();
  const pages = Math.max(1, Math.ceil(ids.length / ITEMS_A_PAGE));
  if (number < 1 || number > pages) return null;
  const listed = await library.describe(
    ids.slice((number - 1) * ITEMS_A_PAGE, number * ITEMS_A_PAGE),
  );
  const fixtures = [...library.fixtures().keys()];
  return page(
    "Items",
    html`<h1>Items</h1>
<p class="quiet">${library.store ? `${ids.length} in ${library.store.location}` : "No store is configured"}</p>
${listed.length > 0 && html`<table><tr><th>Item</th><th>Kind</th><th>Started</th><th>Published</th><th>Masked</th></tr>${listed.map(listRow)}</table>`}
<p>${number > 1 && html`<a href="/?page=${number - 1}">Previous</a>`}
${number < pages && html`<a href="/?page=${number + 1}">Next</a>`}</p>
${fixtures.length > 0 && html`<h2>Local fixtures</h2><ul>${fixtures.map((name) => html`<li><a href="${itemUrl(name)}">${name}</a></li>`)}</ul>`}`,
  );
}

export function itemPage({ id, manifest, origin }: Item, body: Markup): string {
  return page(
    manifest.name,
    html`<a href="/">All items</a>
<h1 data-item="${id}">${manifest.name}</h1>
<p class="quiet"><span id="origin">${origin}</span> · masked: ${manifest.redactions}</p>
${body}
${viewerScript()}`,
  );
}

/** A capture's recording. `current` gives it the page's `#t=` and arrow keys. */
interface Snap {
  index: number;
  /** The page's, and not the snap's: an address must go on naming the files that show. */
  cursor: number;
  current: boolean;
}

export function playerFrame({ id }: Item, label: string, snap?: Snap): Markup {
  const url = `${itemUrl(id)}/player${snap ? `?snap=${snap.index}` : ""}`;
  const ownPage = `${itemUrl(id)}${snap ? `?cursor=${snap.cursor}&snap=${snap.index}` : ""}`;
  const part = snap ? snap.current && html`data-current` : html`data-alone`;
  return html`<figure>
<iframe title="${label}" src="${url}" loading="lazy" allow="clipboard-write *" data-page="${ownPage}" ${part}></iframe>
<figcaption><a href="${url}">Open the player on its own</a></figcaption>
</figure>`;
}

export function errorPage(title: string, message: string): string {
  return page(
    title,
    html`<a href="/">All items</a><h1>${title}</h1><p class="error">${message}</p>`,
  );
}
