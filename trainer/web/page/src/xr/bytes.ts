/** From base64, in the alphabet for URLs. */
export function bytes(text: string): Uint8Array {
  const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const decoded = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) decoded[at] = letters.charCodeAt(at);
  return decoded;
}

export function floats(text: string): Float32Array {
  return new Float32Array(bytes(text).buffer);
}
