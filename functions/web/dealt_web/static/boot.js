// Starts the client. A bad signal, or a new AWS account's low Lambda quota, can lose one of the
// modules, which only a reload asks for again. The others are cached, so each try gets further.

const MOST_RELOADS = 5;

try {
  const { start } = await import("./main.js");
  await start();
  history.replaceState(null, "");
} catch {
  const reloads = history.state?.reloads ?? 0;
  history.replaceState({ reloads: reloads + 1 }, "");
  if (reloads < MOST_RELOADS) setTimeout(() => location.reload(), 500 * 2 ** reloads);
  else document.body.textContent = "No se pudo cargar. Recarga. · Loading failed. Please reload.";
}
