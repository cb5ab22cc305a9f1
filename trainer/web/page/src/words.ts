/** `throw_in` becomes `Throw in`. */
export function capitalised(name: string): string {
  return sentence(name.replaceAll(/[_-]/g, " "));
}

/** Unlike a name, a phrase keeps its hyphens. */
export function sentence(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1);
}

export function minutesAndSeconds(seconds: number): string {
  const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return `${twoDigits(seconds / 60)}:${twoDigits(seconds % 60)}`;
}
