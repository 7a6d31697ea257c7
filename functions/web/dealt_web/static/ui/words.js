// The language. Each text stands where it is used, as a pair: Spanish, then English.

export let locale;

export function setLocale(language) {
  document.documentElement.lang = locale = language;
}

export const t = (spanish, english) => (locale === "es" ? spanish : english);
export const quoted = (text) => t(`«${text}»`, `“${text}”`);

export const cards = (n) => `${n} ${t("carta", "card")}${n === 1 ? "" : "s"}`;

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const listed = (names) => new Intl.ListFormat(locale).format(names);

export const moment = (time) =>
  new Date(time).toLocaleString(locale, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

export function timeLeft(ms) {
  const minutes = Math.max(1, Math.ceil(ms / 60_000));
  const hours = Math.floor(minutes / 60);
  const parts = hours >= 48 ? { d: Math.floor(hours / 24), h: hours % 24 } : { h: hours, min: minutes % 60 };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count ? [count, unit] : []))
    .join(" ");
}

export const INTENSITIES = ["suave", "picante", "intenso", "infernal"];

export const terms = () => ({
  night: [t("Una noche", "One night"), `12 h · ${cards(5)}`],
  weekend: [t("Fin de semana", "A weekend"), `60 h · ${cards(8)}`],
  fortnight: [t("Dos semanas", "Two weeks"), `14 d · ${cards(12)}`],
  month: [t("Un mes", "A month"), `30 d · ${cards(15)}`],
});
