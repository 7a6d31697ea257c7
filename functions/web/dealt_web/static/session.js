// Who is playing in this browser.

import { DealtClient } from "./client.js";
import { ask, button, field, note, submit } from "./ui/widgets.js";
import { locale, setLocale, t } from "./ui/words.js";

/** localStorage, or only this page's memory where the browser forbids that. */
export const storage = (() => {
  try {
    localStorage.setItem("dealt", "");
    return localStorage;
  } catch {
    const kept = new Map();
    return {
      getItem: (key) => kept.get(key),
      setItem: (key, value) => kept.set(key, value),
      removeItem: (key) => kept.delete(key),
    };
  }
})();

export const client = new DealtClient({ baseUrl: location.origin, storage });
export let me = null;

export function speakIn(language) {
  setLocale((client.locale = language));
}

speakIn(
  storage.getItem("dealt.locale") ??
    navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => /es|en/.test(tag)) ??
    "en",
);

export function become(player) {
  me = player;
  if (player) {
    speakIn(player.locale);
    client.connect();
  }
  return player;
}

export const changeMe = async (fields) => become(await client.request("PATCH", "/v1/me", fields));

export async function switchLanguage() {
  const other = t("en", "es");
  if (me) await changeMe({ locale: other });
  storage.setItem("dealt.locale", other);
  speakIn(other);
  go(location.hash);
}

/** Shows a screen, even the one that is showing. */
export function go(hash, how = "pushState") {
  history[hash === location.hash ? "replaceState" : how](null, "", hash ? `/${hash}` : location.pathname);
  dispatchEvent(new Event("popstate"));
}

export async function signUp(name) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A time zone that the server does not know must not keep anybody out.
  const player = await client.signUp({ name, locale, time_zone: zone }).catch((error) => {
    if (error.field !== "time_zone") throw error;
    return client.signUp({ name, locale });
  });
  return become(player);
}

export const nameField = (props) => field(t("Tu nombre", "Your name"), "name", { autocomplete: "nickname", ...props });

/** Does something that needs a player, first asking a newcomer for a name. */
export const asPlayer = (does) => async () => {
  const named =
    me ??
    (await ask(
      t("¿Cómo te llamas?", "What's your name?"),
      ({ name }) => signUp(name),
      () => [
        nameField({ autofocus: true }),
        note(t("Sin contraseña ni correo: con un nombre basta.", "No password, no email: a name is all it takes.")),
        submit(t("A jugar", "Let's play")),
      ],
    ));
  if (named) await does();
};

/** Asks for an address, has `path` mail it a code, and gives both to `check`. */
export async function proveEmail(title, path, check) {
  const email = await ask(
    title,
    async (fields) => (await client.post(path, fields), fields.email),
    () => [
      field(t("Correo", "Email"), "email", {
        inputmode: "email",
        autocomplete: "email",
        autocapitalize: "none",
        autofocus: true,
      }),
      submit(t("Enviar código", "Send a code")),
    ],
  );
  const done =
    email &&
    (await ask(
      title,
      async ({ code }) => become(await check(email, code.replace(/\s/g, ""))),
      () => [
        note(
          t(
            `Busca seis cifras en ${email}. Valen 15 minutos.`,
            `Look for six digits at ${email}. They last 15 minutes.`,
          ),
        ),
        field(t("Código", "Code"), "code", { inputmode: "numeric", autocomplete: "one-time-code", autofocus: true }),
        submit(t("Confirmar", "Confirm")),
      ],
    ));
  if (done) go(location.hash);
}

export const signInButton = (kind) =>
  button(
    t("Entrar con mi correo", "Sign in with my email"),
    () => proveEmail(t("Entrar", "Sign in"), "/v1/sign-in", (email, code) => client.signIn(email, code)),
    kind,
  );
