// Numbers and times in words.

export const number = (value) => value.toLocaleString("en");

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export function bytes(value) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(value, 1)) / 3));
  return `${(value / 1000 ** power).toFixed(power ? 1 : 0)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

function span(milliseconds) {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const [size, unit] = [[86400, "d"], [3600, "h"], [60, "min"]].find(([size]) => seconds >= 2 * size) ?? [1, "s"];
  return `${Math.floor(seconds / size)} ${unit}`;
}

export const since = (instant) => span(Date.now() - Date.parse(instant));

export const until = (instant) => span(Date.parse(instant) - Date.now());

export function took({ began, ended }) {
  const milliseconds = Date.parse(ended) - Date.parse(began);
  return milliseconds < 10_000 ? `${number(milliseconds)} ms` : span(milliseconds);
}

/** In the browser's zone. Swedish happens to write dates as ISO 8601 does. */
export const time = (instant) => new Date(instant).toLocaleString("sv");

export const shortened = (text, length) => ([...text].length > length ? `${[...text].slice(0, length - 1).join("")}…` : text);
