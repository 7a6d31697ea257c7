"""A push's one line for each kind of notice. Lock screens are not private: none holds a dare."""

from dealt_rules.dealt.events import NoticeKind

LINES: dict[NoticeKind, tuple[str, str]] = {
    NoticeKind.SERVED: ("{actor} te ha servido un reto.", "{actor} has served you a dare."),
    NoticeKind.COUNTERED: (
        "¡Contra! {actor} te devuelve el reto.",
        "Counter! {actor} has sent the dare back to you.",
    ),
    NoticeKind.REMINDER: (
        "Se acaba el tiempo para responder a {actor}.",
        "Time is running out to answer {actor}.",
    ),
    NoticeKind.ACCEPTED: ("{actor} ha aceptado tu reto.", "{actor} has accepted your dare."),
    NoticeKind.SHIELDED: ("{actor} ha usado su Escudo.", "{actor} has used their shield."),
    NoticeKind.REFUSED: ("{actor} se niega a tu reto.", "{actor} has refused your dare."),
    NoticeKind.VETOED: ("Se ha vetado uno de tus retos.", "One of your dares has been vetoed."),
    NoticeKind.AUTO_ACCEPTED: (
        "Quien calla otorga: el reto para {actor} queda aceptado.",
        "Silence means yes: the dare for {actor} is accepted.",
    ),
    NoticeKind.FULFILLED: (
        "{actor} ha dado un reto por cumplido.",
        "{actor} has marked a dare as done.",
    ),
    NoticeKind.JOINED: ("{actor} se ha sentado a la mesa.", "{actor} has sat down."),
    NoticeKind.LEFT: ("{actor} ha dejado la mesa.", "{actor} has left the table."),
    NoticeKind.KNOCK: ("{actor} llama a la puerta.", "{actor} is knocking."),
    NoticeKind.ADMITTED: ("¡Estás dentro! Mira tu mano.", "You're in! Look at your hand."),
    NoticeKind.DECLINED: (
        "Esta vez no hay sitio para ti en esa mesa.",
        "There's no seat for you at that table this time.",
    ),
    NoticeKind.REMOVED: ("Te han sacado de la mesa.", "You have been removed from the table."),
    NoticeKind.HOST_CHANGED: ("Ahora la mesa es tuya.", "You are the host now."),
    NoticeKind.STARTED: (
        "Cartas repartidas. ¡Mira tu mano!",
        "The cards are dealt. Look at your hand!",
    ),
    NoticeKind.EXTENDED: ("{actor} ha alargado el plazo.", "{actor} has extended the term."),
    NoticeKind.ENDED: ("Se acabó. Mira el resumen.", "Time's up. See the summary."),
    NoticeKind.REMATCH: ("¡Revancha! Tienes mano nueva.", "Rematch! You have a new hand."),
}

STOLE = (" Le robas una carta.", " You steal a card.")
