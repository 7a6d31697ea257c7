// tests/mobile/test_native.py runs these, against a runner that it has set up.

const project = (platform) => {
  const preset = { ...require(`jest-expo/${platform}/jest-preset`) };
  delete preset.watchPlugins;
  return {
    ...preset,

    resolver: "react-native-worklets/jest/resolver",
    moduleNameMapper: { "^@/(.*)$": "<rootDir>/src/$1", "^react$": require.resolve("react") },
    modulePaths: ["<rootDir>/node_modules"],
    setupFilesAfterEnv: ["<rootDir>/tests/phone.js"],
    transform: Object.fromEntries(
      Object.entries(preset.transform).map(([files, how]) => [
        files,
        Array.isArray(how) ? [how[0], { ...how[1], presets: [require.resolve("expo/internal/babel-preset")] }] : how,
      ]),
    ),
  };
};

module.exports = { projects: ["ios", "android"].map(project), testTimeout: 180_000 };
