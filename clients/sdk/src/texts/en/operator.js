export default {
  warning: "A warning from the moderators",
  understood: "I understand",
  suspended: "Account suspended",
  until: "You can play again from {time}.",
  forGood: "This suspension has no end date.",
  appeal: "Open the Help page",
};
