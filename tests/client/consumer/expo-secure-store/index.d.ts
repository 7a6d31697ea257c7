type Options = { keychainService?: string };

export function getItemAsync(key: string, options?: Options): Promise<string | null>;
export function setItemAsync(key: string, value: string, options?: Options): Promise<void>;
export function deleteItemAsync(key: string, options?: Options): Promise<void>;
