const path = require("node:path");

const { getDefaultConfig } = require("expo/metro-config");

const config = getDefaultConfig(__dirname);

// The SDK is linked from beside this folder. It must take its packages from here, or there would be two Reacts.
const SDK = path.resolve(__dirname, "../sdk");
config.watchFolders = [SDK];
config.resolver.resolveRequest = (context, name, platform) => {
  const fromSdk = context.originModulePath.startsWith(SDK) && !name.startsWith(".");
  return context.resolveRequest(fromSdk ? { ...context, originModulePath: __filename } : context, name, platform);
};

// The web build has the address compiled in, and Metro would not notice that it has changed.
config.cacheVersion = process.env.DEALT_URL || "local";

module.exports = config;
