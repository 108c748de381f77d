// Four bytes in five characters: base 64 would take the offline file past its size limit.
// The digits run from "*" to "~", with "(" for "<", so that no text can end its script element.
const FIRST = 42;
const [UNSAFE, STAND_IN] = [60, 40];

export function encode(bytes: Uint8Array): string {
  const padded = new Uint8Array(Math.ceil(bytes.length / 4) * 4);
  padded.set(bytes);
  const words = new Uint32Array(padded.buffer);
  const text = new Uint8Array(words.length * 5);
  words.forEach((word, index) => {
    for (let place = 4; place >= 0; place--) {
      const code = FIRST + (word % 85);
      text[index * 5 + place] = code === UNSAFE ? STAND_IN : code;
      word = Math.floor(word / 85);
    }
  });
  return new TextDecoder().decode(text);
}

export function decode(text: string, length: number): ArrayBuffer {
  const words = new Uint32Array(text.length / 5);
  for (let index = 0, position = 0; index < words.length; index++) {
    let word = 0;
    for (let place = 0; place < 5; place++) {
      const code = text.charCodeAt(position++);
      word = (Math.imul(word, 85) + (code === STAND_IN ? UNSAFE : code) - FIRST) | 0;
    }
    words[index] = word;
  }
  return words.buffer.slice(0, length);
}
