"""Plain texts for the codebreaker, written for these tests."""

from rejilla.grille.letters import letters_of

ENGLISH = letters_of(
    "When the last train had left the station, the keeper locked the gate and walked home along "
    "the river. He had worked there for thirty years, and he knew every bend of the path without "
    "a light. That night there was a boat under the bridge that he had never seen before, and a "
    "woman in it was writing by a small lamp. She looked up as he passed and asked him whether "
    "the post office would be open in the morning. He told her that it would, and that she should "
    "come early, because the clerk liked to close before noon and go fishing with his brother."
)
SPANISH = letters_of(
    "Cuando terminó la clase, la maestra guardó los cuadernos en el armario y salió al patio para "
    "hablar con los padres. Había llovido toda la mañana y los niños saltaban sobre los charcos "
    "sin hacer caso de nadie. Uno de ellos encontró junto a la puerta una tarjeta llena de "
    "agujeros y preguntó para qué servía. Ella le explicó que con aquella tarjeta se podían "
    "escribir mensajes secretos, y le prometió que al día siguiente todos aprenderían a hacer una "
    "igual con cartón y tijeras, si antes acababan los problemas de matemáticas."
)
FRENCH = letters_of(
    "Nous partirons demain matin avant le lever du soleil et nous vous attendrons près de la "
    "vieille église, de l'autre côté de la rivière, avec les chevaux et toutes les provisions."
)
RUSSIAN = letters_of(
    "Завтра утром мы пойдём к старому мосту и будем ждать вас там до самого вечера. Возьмите с "
    "собой тёплую одежду и хлеб, потому что дорога будет долгой и холодной, а магазинов там нет."
)
GREEK = letters_of(
    "Αύριο το πρωί θα πάμε στην παλιά γέφυρα και θα σας περιμένουμε εκεί μέχρι το βράδυ. Πάρτε "
    "μαζί σας ζεστά ρούχα και ψωμί, γιατί ο δρόμος θα είναι μακρύς και δύσκολος για όλους μας."
)
# Each pass of the card starts and ends in a number, so no word shows where the corners' digits go.
WITH_NUMBERS = letters_of(
    "41729 the money is under the old stone 03566 50281 and the keys are inside the barn 73094 "
    "77215 you must come alone in the night 86224 08813 and bring the map with you today 59460"
)
