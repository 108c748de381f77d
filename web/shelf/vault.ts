/**
 * Records in IndexedDB. On file:// every local page can read that, so there they are encrypted,
 * under a secret that only this tab's address holds.
 */
import { bytesToHex } from "@noble/hashes/utils.js";
import {
  createStore,
  del,
  delMany,
  entries,
  get,
  keys,
  promisifyRequest,
  set,
  type UseStore,
} from "idb-keyval";
import { decrypt, decryptValue, derive, encrypt, encryptValue, OVERHEAD } from "../share/cipher";
import { sharedOrigin, tabSecret } from "./secret";

/** A label is small and is read with the list. Content is read on request. */
export interface Vault<Label> {
  list(): Promise<[id: string, label: Label][]>;
  label(id: string): Promise<Label | undefined>;
  content(id: string): Promise<Blob | undefined>;
  put(id: string, label: Label, content?: Blob): Promise<void>;
  remove(id: string): Promise<void>;
}

interface Sealed {
  label: Uint8Array;
  content?: Blob;
}

/** Content is encrypted in pieces, between which the page can paint. */
const PIECE_BYTES = 2_000_000;

/** A browser that blocks storage throws at once, which this turns into a rejection. */
function storeOf(database: string, name: string): UseStore {
  const store = createStore(database, name);
  return async (mode, use) => store(mode, use);
}

const sealedStore = storeOf("squarely-sealed", "records");

export function openVault<Label>(name: string): Vault<Label> {
  return sharedOrigin ? sealedVault(name, tabSecret) : plainVault(name);
}

export function plainVault<Label>(name: string): Vault<Label> {
  const store = storeOf(`squarely-${name}`, name);
  return {
    list: () => entries<string, Label>(store),
    label: (id) => get(id, store),
    content: async (id) => (await get(id, store))?.content,
    put: (id, label, content) => set(id, { ...label, content }, store),
    remove: (id) => del(id, store),
  };
}

function prefixOf(name: string, secret: string): string {
  return `${name} ${bytesToHex(derive(secret, "vault"))} `;
}

export function sealedVault<Label>(name: string, secret: string): Vault<Label> {
  const prefix = prefixOf(name, secret);
  const place = (id: string) => prefix + bytesToHex(derive(secret, `place ${id}`));
  const record = (id: string) => get<Sealed>(place(id), sealedStore);
  const labelled = ({ label }: Sealed) => decryptValue<[string, Label]>(secret, label);
  const key = derive(secret, "content");
  return {
    async list() {
      const own = IDBKeyRange.bound(prefix, `${prefix}~`);
      const found = await sealedStore("readonly", (store) => promisifyRequest(store.getAll(own)));
      return found.map(labelled);
    },
    async label(id) {
      const found = await record(id);
      return found && labelled(found)[1];
    },
    async content(id) {
      const content = (await record(id))?.content;
      return content && inPieces(content, PIECE_BYTES + OVERHEAD, (piece) => decrypt(key, piece));
    },
    async put(id, label, plain) {
      const content = plain && (await inPieces(plain, PIECE_BYTES, (piece) => encrypt(key, piece)));
      await set(place(id), { label: encryptValue(secret, [id, label]), content }, sealedStore);
    },
    remove: (id) => del(place(id), sealedStore),
  };
}

async function inPieces(whole: Blob, size: number, change: (piece: Uint8Array) => Uint8Array) {
  const pieces: Blob[] = [];
  for (let start = 0; start < whole.size; start += size) {
    const piece = new Uint8Array(await whole.slice(start, start + size).arrayBuffer());
    pieces.push(new Blob([change(piece) as BlobPart]));
  }
  return new Blob(pieces);
}

/** The places of the records that neither this tab's secret nor one of these opens. */
export async function lockedRecords(secrets: string[]): Promise<string[]> {
  if (!sharedOrigin) return [];
  const own = [tabSecret, ...secrets].map((secret) => prefixOf("", secret));
  const places = await keys<string>(sealedStore);
  return places.filter((place) => !own.some((prefix) => place.includes(prefix)));
}

export function removeLocked(places: string[]): Promise<void> {
  return delMany(places, sealedStore);
}
