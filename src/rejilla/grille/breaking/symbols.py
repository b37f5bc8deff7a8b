"""The numbers that the tables and the compiled loops agree on."""

LETTER_SYMBOLS = 28  # A language's commonest letters; one of them stands for every digit.
OTHER, SPACE, UNREAD, EDGE = 28, 29, 30, 31  # EDGE stands before and after a text.
NAT = 8
UNREAD_NATS = 3  # What an unreadable letter costs, in words and in letters of no order alike.
QUAD = (1 << 20) - 1

MODEL_WORD_LENGTH = 20
SLOT_BITS = 19
ENDING_BITS = 22  # Of a hash: the bit that says whether some word may end in those letters.
HASH_FACTOR = 0x9E3779B97F4A7C15
MARGIN = 64  # Empty cells before the square and after it, so that no read runs off an end.

# A word that the model lacks costs its letters, and this much more.
UNKNOWN_WORD, UNKNOWN_LETTER = 7 * NAT, NAT // 4
SLIP_COST = 2 * NAT  # A slip of the pen spoils the letters near it, but by no more than this.
SIGN_COST = 3 * NAT  # Of punctuation or a further space, where those are kept.
# Of padding at the end, which is what tells where a text starts: one letter over and over, the
# alphabet, or anything. A letter that breaks the pattern of the first two costs BREAK_COST.
REPEAT_COST, ALPHABET_COST, NOISE_COST, BREAK_COST = 6 * NAT, 8 * NAT, 6 * NAT, 8 * NAT
BARRED, NEVER = 1 << 30, 1 << 40

# A key in the beam is a row of numbers: its cost, how many letters it has taken from each quarter
# (16 bits each), its last run of four at each end of each block, and its choices (2 bits each).
KEY_COST, KEY_TAKEN, KEY_RUNS = 0, 1, 2
COST_RANGE = 256 * NAT  # A key that is so far behind the best is dropped, even if there is room.
