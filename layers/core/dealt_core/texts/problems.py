"""The `detail` of each error code."""

DETAILS: dict[str, tuple[str, str]] = {
    "unauthorized": (
        "Falta el token de acceso, o ya no es válido. Vuelve a entrar.",
        "The access token is missing or no longer valid. Sign in again.",
    ),
    "banned": ("Esta cuenta está suspendida.", "This account is suspended."),
    "not_found": (
        "No lo encontramos. Revisa el código o el enlace.",
        "We can't find that. Check the code or the link.",
    ),
    "too_large": (
        "Es demasiado grande: el máximo son {most} bytes.",
        "That is too large: the most is {most} bytes.",
    ),
    "invalid": ("La petición no es válida.", "The request is not valid."),
    "idempotency_key_reused": (
        "Esa Idempotency-Key ya se usó con otra petición.",
        "That Idempotency-Key was already used for another request.",
    ),
    "rate_limited": (
        "Demasiados intentos. Prueba de nuevo en {seconds} s.",
        "Too many tries. Try again in {seconds} s.",
    ),
    "busy": (
        "Ahora mismo no podemos atenderte. Prueba de nuevo en un momento.",
        "We can't do that right now. Try again in a moment.",
    ),
    "newer_format": (
        "Esto lo guardó una versión más nueva del servidor, y se ha dejado intacto.",
        "A newer version of the server saved this, and it has been left untouched.",
    ),
    "internal": ("Algo ha fallado por nuestra parte.", "Something went wrong on our side."),
    "email_in_use": (
        "Ese correo ya es de otra cuenta. Entra con él, o usa otro: aquí no pierdes nada.",
        "That address belongs to another account. Sign in with it, or use another: "
        "you lose nothing here.",
    ),
    "too_many": (
        "Has llegado al máximo de {most}. Borra alguno primero.",
        "You have reached the most allowed, {most}. Delete one first.",
    ),
    "not_host": ("Solo el anfitrión puede hacer eso.", "Only the host can do that."),
    "not_your_card": ("Esa carta no es tuya.", "That card is not yours."),
    "removed": ("El anfitrión te sacó de esta mesa.", "The host removed you from this table."),
    "adults_only": (
        "Para pasar de «suave» tienes que declarar que eres mayor de edad.",
        "To go above “suave” you must state that you are an adult.",
    ),
    "already_started": ("La mesa ya ha empezado.", "The table has already started."),
    "too_few_players": ("Hacen falta al menos dos jugadores.", "It takes at least two players."),
    "table_not_started": ("La mesa aún no ha empezado.", "The table has not started yet."),
    "table_full": ("La mesa está llena.", "The table is full."),
    "table_ended": ("La mesa ya ha terminado.", "The table has ended."),
    "table_not_ended": ("La mesa aún no ha terminado.", "The table has not ended yet."),
    "deck_too_small": (
        "Una mano necesita {needed} retos de hasta «{limit}», y este mazo solo tiene {found}. "
        "Elige un plazo más corto u otro mazo, o subid los límites.",
        "A hand needs {needed} dares up to “{limit}”, and this deck has only {found}. "
        "Pick a shorter term or another deck, or raise the limits.",
    ),
    "deck_deleted": (
        "El mazo de esta mesa se ha borrado. Elige otro.",
        "This table's deck has been deleted. Pick another.",
    ),
    "card_not_in_hand": ("Esa carta no está en tu mano.", "That card is not in your hand."),
    "awaiting_answer": (
        "Aún no ha respondido a tu carta anterior.",
        "They have not answered your last card yet.",
    ),
    "already_answered": ("Esa carta ya tiene respuesta.", "That card has already been answered."),
    "no_counter": ("Ya has gastado tu Contra.", "You have already spent your counter."),
    "no_shield": ("Ya has gastado tu Escudo.", "You have already spent your shield."),
    "not_pending": ("Esa carta no está pendiente.", "That card is not pending."),
    "above_your_limit": ("Esa carta supera tu límite.", "That card is above your limit."),
    "above_their_limit": ("Esa carta supera su límite.", "That card is above their limit."),
    "unavailable": (
        "Ahora no puedes jugar con esa persona.",
        "You can't play with that person right now.",
    ),
    "too_late_to_extend": (
        "Ya no se puede alargar: han pasado 7 días, hay revancha o duraría más de un año.",
        "It can't be extended: 7 days have passed, it has a rematch, or it would last over a year.",
    ),
    "too_late_for_rematch": (
        "Ya es tarde para la revancha.",
        "It is too late for a rematch.",
    ),
    "not_adjacent": (
        "Esa carta no va justo encima ni justo debajo de la del montón.",
        "That card is not one above or one below the top of the pile.",
    ),
    "too_late": ("Demasiado tarde: esa carta ya está tapada.", "Too late: that card is covered."),
    "not_playing": ("Ahora no se puede jugar.", "Nothing can be played right now."),
    "cannot_claim": (
        "Solo quien vacía sus filas canta «¡Crapette!».",
        "Only the player who empties their rows calls «¡Crapette!».",
    ),
    "cannot_take": (
        "Solo puedes coger tus cartas cuando todas están boca arriba.",
        "You can take your cards in hand only when all of them are face up.",
    ),
    "replaced": (
        "Esta partida sigue en una conexión más reciente.",
        "This match goes on in a newer connection.",
    ),
    "match_full": ("Esa partida ya tiene dos jugadores.", "That match already has two players."),
    "match_not_finished": ("La partida aún no ha terminado.", "The match has not finished yet."),
}

# Why a field is `invalid`.
CAUSES: dict[str, tuple[str, str]] = {
    "value": ("este valor no es válido.", "this value is not valid."),
    "missing": ("es obligatorio.", "this is required."),
    "json": ("no es un objeto JSON en UTF-8.", "this is not a JSON object in UTF-8."),
    "nested": ("tiene más de {most} niveles.", "this is nested more than {most} deep."),
    "choice": ("tiene que ser uno de estos: {expected}.", "this must be one of {expected}."),
    "string": ("tiene que ser un texto.", "this must be a string."),
    "boolean": ("tiene que ser true o false.", "this must be true or false."),
    "integer": ("tiene que ser un número entero.", "this must be a whole number."),
    "list": ("tiene que ser una lista.", "this must be a list."),
    "object": ("tiene que ser un objeto.", "this must be an object."),
    "at_least": ("el mínimo es {least}.", "the least allowed is {least}."),
    "at_most": ("el máximo es {most}.", "the most allowed is {most}."),
    "blank": ("necesita al menos un carácter visible.", "this needs a visible character."),
    "long": ("tiene más de {most} caracteres.", "this has more than {most} characters."),
    "heavy": ("ocupa más de {most} bytes.", "this takes more than {most} bytes."),
    "control": (
        "tiene un salto de línea, un carácter de control o Unicode dañado.",
        "this holds a line break, a control character or broken Unicode.",
    ),
    "time_zone": (
        "no es una zona horaria IANA, como Europe/Madrid.",
        "this is not an IANA time zone, such as Europe/Madrid.",
    ),
    "email": ("no es una dirección de correo válida.", "this is not a valid email address."),
    "undeliverable": (
        "no podemos enviar correo a esta dirección.",
        "we can't send mail to this address.",
    ),
    "wrong_code": (
        "el código no es correcto, ha caducado o ya se usó.",
        "the code is wrong, has expired or has been used.",
    ),
    "cursor": ("no es un cursor de esta lista.", "this is not a cursor of this list."),
    "code_or_link": ("envía un código o un enlace.", "send either a code or a link."),
    "another_player": (
        "tiene que ser otra persona sentada a la mesa.",
        "this must be somebody else who is seated at the table.",
    ),
    "yourself": ("no puedes ser tú.", "this can't be yourself."),
    "deck": ("no es un mazo incluido ni uno tuyo.", "this is no built-in deck, nor one of yours."),
}
