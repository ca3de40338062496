import { html } from "./dom.js";

/** Long enough for the browser to have begun the download. */
const DOWNLOAD_MS = 60_000;

/** A text is taken for PDN. */
export function download(name: string, contents: Blob | string): void {
  const href = URL.createObjectURL(
    contents instanceof Blob ? contents : new Blob([contents], { type: "application/x-pdn" }),
  );
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
