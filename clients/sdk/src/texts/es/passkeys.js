export default {
  add: "Añadir una llave de acceso",
  added: "Añadida el {time}",
  addedNow: "Llave añadida. Con ella entras desde cualquier móvil que la tenga.",
  elsewhere: "Las llaves de acceso funcionan en {host}. Abre Dealt allí.",
  failed: "Este dispositivo no ha podido usar una llave de acceso. Comprueba que tiene bloqueo de pantalla.",
  haveOne: "Este dispositivo ya tiene una llave de acceso para tu cuenta.",
  offer:
    "Si pierdes este móvil, pierdes tus partidas. Con una llave de acceso las recuperas con tu cara, tu huella o tu PIN.",
  remove: "Quitar",
  removeWhat: "La llave de {name} ya no servirá para entrar. Los móviles que ya han entrado siguen dentro.",
  signBackIn: "Podrás volver a entrar con tu llave de acceso.",
  signIn: "Entrar con una llave de acceso",
  title: "Llaves de acceso",
  used: "último uso: {time}",
  what: "Entra en un móvil nuevo con tu cara, tu huella o tu PIN, sin escribir nada.",
};
