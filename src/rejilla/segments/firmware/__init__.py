"""What firmware shows for each digit, found by following it. The way in is `checking`.

    text  →  program  →  frames   →  findings  →  faults    →  causes    →  report
           `syntax/`   `running/`   `asking/`    `judging/`   `mending/`   `telling/`

line      one output: a pin, a port's bit, or a place in a value
frame     what the lines hold at one moment
channel   the pins, or one value that may be meant for them
run       what the program does by itself, from its entry
question  a way to ask for a digit: a function's argument, a `switch`, a table's index
turn      what the program did when it was asked for one key
hookup    the line of each segment, and the polarity
sight     the segments that a frame lights under a hookup
finding   the turns of one question, with a hookup under which they are mostly the digits
display   the findings that share their digits' code; a user gets it as a `Table`
own       said of code that runs for only a few digits
"""
