/** Authenticated encryption. The browser's own is missing on plain http. */
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const NONCE_BYTES = 24;
const PADDED_TO = 64;

/** What `encrypt` adds to a length. */
export const OVERHEAD = NONCE_BYTES + 16;

/** 32 bytes from which neither the secret nor the purpose can be told. */
export function derive(secret: string, purpose: string): Uint8Array {
  return hmac(sha256, utf8ToBytes(secret), utf8ToBytes(purpose));
}

export function encrypt(key: Uint8Array, plain: Uint8Array, nonce = randomBytes(NONCE_BYTES)) {
  return concatBytes(nonce, xchacha20poly1305(key, nonce).encrypt(plain));
}

export function decrypt(key: Uint8Array, sealed: Uint8Array): Uint8Array {
  const nonce = sealed.subarray(0, NONCE_BYTES);
  return xchacha20poly1305(key, nonce).decrypt(sealed.subarray(NONCE_BYTES));
}

/** One value always gives one result, so a scene has one link. Padding hides a word's length. */
export function encryptValue(secret: string, value: unknown): Uint8Array {
  const json = JSON.stringify(value);
  const text = json.padEnd(Math.ceil(json.length / PADDED_TO) * PADDED_TO);
  const nonce = derive(secret, `nonce ${text}`).slice(0, NONCE_BYTES);
  return encrypt(derive(secret, "value"), utf8ToBytes(text), nonce);
}

export function decryptValue<Value>(secret: string, sealed: Uint8Array): Value {
  return JSON.parse(new TextDecoder().decode(decrypt(derive(secret, "value"), sealed)));
}
