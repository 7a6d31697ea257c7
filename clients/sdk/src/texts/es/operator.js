export default {
  warning: "Advertencia de moderación",
  understood: "Entendido",
  suspended: "Cuenta suspendida",
  until: "Podrás volver a jugar a partir del {time}.",
  forGood: "Esta suspensión no tiene fecha de fin.",
  appeal: "Abrir la página de Ayuda",
};
