"""Breaking a grille without its key. The way in is `search.crack`; docs/methods.md has the method.

symbol      a letter as a number below 32, so that four of them index one table
cost        minus the logarithm of a probability, in whole eighths of a nat
lane        the cells that one position of the card uncovers, in reading order
choice      for one orbit, which of its four cells is in lane 0; the others follow clockwise
setup       a size and a convention that fit the text
hypothesis  a setup and a language
reading     a key under one hypothesis, with the order of its lanes
outcome     a hypothesis and a reading: one possible plain text
score       the log odds, in nats, that an outcome is prose, and not the luckiest key on letters
            in no order
"""
