// Stands in for the keychain, with its limits on keys and values.

const items = new Map();

export const getItemAsync = async (key) => items.get(key) ?? null;
export const deleteItemAsync = async (key) => void items.delete(key);

export async function setItemAsync(key, value) {
  if (!/^[\w.-]+$/.test(key) || value.length > 2048) throw new Error(`The keychain refuses ${key}`);
  items.set(key, value);
}
