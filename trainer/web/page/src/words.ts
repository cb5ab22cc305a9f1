/** `throw_in` becomes `Throw in`. */
export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[_-]/g, " ");
}

export function minutesAndSeconds(seconds: number): string {
  const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return `${twoDigits(seconds / 60)}:${twoDigits(seconds % 60)}`;
}
