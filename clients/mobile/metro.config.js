const path = require("node:path");

const { getDefaultConfig } = require("expo/metro-config");

const config = getDefaultConfig(__dirname);

// The SDK is linked from beside this folder, and takes its React from here.
config.watchFolders = [path.resolve(__dirname, "../sdk")];
config.resolver.nodeModulesPaths = [path.resolve(__dirname, "node_modules")];

// The web build has the address compiled in, and Metro would not notice that it has changed.
config.cacheVersion = process.env.DEALT_URL || "local";

module.exports = config;
