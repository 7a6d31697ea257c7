// My account. Signed out, it is the page that tells how to delete one.

import { adultTick, levels, tick } from "../dealt/setup.js";
import { become, changeMe, client, go, me, nameField, proveEmail, signInButton, storage } from "../session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { bar, button, choice, confirm, form, link, note, section, submit } from "../ui/widgets.js";
import { t } from "../ui/words.js";

export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const erased = () =>
  t(
    "Al borrar la cuenta se van para siempre tu nombre, tu correo, tus mazos y tus dispositivos. Tus mesas siguen sin ti, con tu línea del marcador sin nombre.",
    "Deleting the account removes your name, email, decks and devices for good. Your tables go on without you, with no name on your scoreboard line.",
  );

function profile() {
  async function save({ adult, summaries, ...fields }) {
    await changeMe({ ...fields, adult: Boolean(adult), summaries: me.email ? Boolean(summaries) : undefined });
    storage.setItem("dealt.locale", me.locale);
    go(location.hash);
    toast(t("Guardado", "Saved"));
  }
  return section(
    "panel",
    t("Perfil", "Profile"),
    form(
      save,
      nameField({ value: me.name }),
      choice(
        t("Idioma", "Language"),
        "locale",
        [
          ["es", "Español"],
          ["en", "English"],
        ],
        me.locale,
      ),
      choice(t("Límite habitual", "Usual limit"), "limit", levels(), me.limit),
      adultTick(),
      me.email && tick(t("Enviarme los resúmenes", "Email me the summaries"), "summaries", me.summaries),
      submit(t("Guardar", "Save")),
    ),
  );
}

function email() {
  const add = t(me.email ? "Cambiar el correo" : "Añadir un correo", me.email ? "Change the email" : "Add an email");
  const guestLoss = t(
    "Sin un correo no podrás volver a esta cuenta ni a sus mesas.",
    "With no email you can never get back to this account or its tables.",
  );
  const signOut = t("Salir", "Sign out");
  return section(
    "panel",
    t("Correo", "Email"),
    me.email
      ? h("p", h("b", me.email))
      : note(
          t(
            "Con un correo recibes los resúmenes y puedes entrar desde otro móvil.",
            "With an email you get the summaries and can sign in on another phone.",
          ),
        ),
    button(add, () => proveEmail(add, "/v1/me/email", (_, code) => client.post("/v1/me/email/confirm", { code }))),
    me.email &&
      button(t("Quitar el correo", "Remove the email"), () =>
        confirm(t("Quitar el correo", "Remove the email"), guestLoss, async () => {
          await client.request("DELETE", "/v1/me/email");
          go(location.hash);
        }),
      ),
    button(signOut, () => (me.email ? client.signOut() : confirm(signOut, guestLoss, () => client.signOut()))),
  );
}

export function myData() {
  const title = t("Borrar mi cuenta", "Delete my account");
  const save = async () =>
    download("dealt.json", "application/json", JSON.stringify(await client.get("/v1/me/export"), null, 2));
  return section(
    "panel",
    t("Tus datos", "Your data"),
    button(t("Descargar mis datos", "Download my data"), save),
    button(
      title,
      () =>
        confirm(title, erased(), async () => {
          await client.deleteAccount();
          toast(t("Tu cuenta se ha borrado", "Your account has been deleted"));
        }),
      ".danger",
    ),
  );
}

export async function accountScreen({ show }) {
  const top = bar(t("Mi cuenta", "My account"), null, "/#/");
  if (!me) {
    return show(
      top,
      section(
        "panel",
        t("Entra, o borra tu cuenta de Dealt", "Sign in, or delete your Dealt account"),
        h(
          "p",
          t(
            "Entra con el correo de tu cuenta para seguir jugando, descargar tus datos o borrarla. Si nunca diste uno, bórrala desde la app o el navegador en que juegas.",
            "Sign in with your account's email to play on, download your data or delete it. If you never gave one, delete it from the app or browser that you play in.",
          ),
        ),
        note(erased()),
        signInButton(".main"),
      ),
    );
  }
  const [player, blocks] = await Promise.all([client.get("/v1/me"), client.list("/v1/me/blocks")]);
  become(player);
  const unblock = (id) => client.request("DELETE", `/v1/me/blocks/${id}`).then(() => go(location.hash));
  show(
    top,
    h(
      ".columns",
      profile(),
      h(
        ".stack",
        link(t("Mis mazos", "My decks"), "/#/decks", ".gold"),
        email(),
        blocks.length > 0 &&
          section(
            "panel",
            t("Bloqueos", "Blocked"),
            blocks.map(({ id, name }) =>
              h(
                ".pair",
                h("b", name),
                button(t("Desbloquear", "Unblock"), () => unblock(id)),
              ),
            ),
          ),
        myData(),
      ),
    ),
  );
}
