const expo = require("eslint-config-expo/flat");
const globals = require("globals");

module.exports = [
  { ignores: ["dist/", ".expo/", "android/", "ios/"] },
  ...expo,
  {
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "no-shadow": "error",
      // tsc checks all of these, and far sooner.
      "import/namespace": "off",
      "import/no-unresolved": "off",
      "import/no-named-as-default": "off",
      "import/no-named-as-default-member": "off",
      // React Native crashes on a stray 0 or "" outside a Text.
      "no-restricted-syntax": [
        "error",
        {
          selector: "JSXExpressionContainer > LogicalExpression[operator='&&'][left.property.name='length']",
          message: "Compare the length, or a 0 is drawn.",
        },
      ],
    },
  },
  {
    files: ["src/features/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          name: "react-native",
          importNames: ["Pressable", "TouchableOpacity", "Button"],
          message: "Use Tap, which guards against slips and shows errors.",
        },
      ],
    },
  },
  { files: ["*.js", "tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.jest } } },
];
