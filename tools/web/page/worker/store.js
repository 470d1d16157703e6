// The browser's store: IndexedDB, with a table of saved data and one of snapshots.

/** @import { StoredRecord } from "../protocol.js" */
/** @typedef {"saves" | "snapshots"} Table */

const VERSION = 1;
export const BACKUP = "backup/";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("x68kit", VERSION);
  request.onupgradeneeded = () => {
    for (const table of ["saves", "snapshots"]) {
      request.result.createObjectStore(table, { keyPath: "key" });
    }
  };
  const opened = await result(request);
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  return opened;
}

/**
 * @param {Table} table
 * @param {IDBTransactionMode} mode
 */
async function begin(table, mode) {
  database ??= open();
  const opened = await database.catch((error) => {
    database = undefined;
    throw error;
  });
  return opened.transaction(table, mode, { durability: "strict" }).objectStore(table);
}

/**
 * @param {IDBObjectStore} store
 * @param {string[]} keys
 * @returns {Promise<StoredRecord[]>}
 */
async function getEach(store, keys) {
  const records = await Promise.all([...new Set(keys)].map((key) => result(store.get(key))));
  return records.filter(Boolean);
}

/**
 * The records with these keys, or all.
 * @param {Table} table
 * @param {string[]} [keys]
 * @returns {Promise<StoredRecord[]>}
 */
export async function read(table, keys) {
  const store = await begin(table, "readonly");
  return keys ? getEach(store, keys) : result(store.getAll());
}

/** The saved data that a run starts from, which is all but the backups. */
export async function readCurrentSaves() {
  const store = await begin("saves", "readonly");
  const keys = (await result(store.getAllKeys())).map(String);
  return getEach(
    store,
    keys.filter((key) => !key.startsWith(BACKUP)),
  );
}

/**
 * Writes what `change` makes of the records with these keys: all of it, or nothing.
 * @param {Table} table
 * @param {string[]} keys
 * @param {(stored: StoredRecord[]) => StoredRecord[]} change
 */
export async function update(table, keys, change) {
  const store = await begin(table, "readwrite");
  const { transaction } = store;
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const written = getEach(store, keys).then((stored) => {
    for (const record of change(stored)) {
      if (record.file) store.put({ written: Date.now(), ...record });
      else store.delete(record.key);
    }
  });
  // The first failure is the cause, and the abort only follows from it.
  written.catch(() => transaction.error ?? queueMicrotask(() => transaction.abort()));
  await Promise.all([written, done]);
}
