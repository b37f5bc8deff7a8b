@ Verdict: right.
.data
glyphs: .word zero, one, two, three, four, five, six, seven, eight, nine, last
commons: .word _a, _f
zero: .word _b, _c, _d, _e, _g, _h
one: .word _b, _c
two: .word _b, _d, _e, _h, _i
three: .word _b, _c, _e, _h, _i
four: .word _b, _c, _g, _i
five: .word _c, _e, _g, _h, _i
six: .word _c, _d, _e, _g, _h, _i
seven: .word _b, _c, _h
eight: .word _b, _c, _d, _e, _g, _h, _i
nine: .word _b, _c, _g, _h, _i
last: .word 0
_b: .word 5
_c: .word 6
_d: .word 13
_e: .word 19
_g: .word 26
_h: .word 20
_i: .word 21
_a: .word 9
_f: .word 10
