// Has the browser keep the static site, so that it works offline and can be installed as an app.

/** A browser may forbid that, as it does on a plain `http` host. The page then works as before. */
export async function workOffline() {
  // The font is large and is seldom needed, so only those who come back or install the app keep it.
  const keepFont = () => fetch("DejaVuSans.ttf").catch(() => {});
  addEventListener("appinstalled", keepFont);
  if (navigator.serviceWorker?.controller) keepFont();
  await navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}
