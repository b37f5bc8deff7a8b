; The last value sets the clock, and is not shown.
show0:
    movlw 0b00111111
    movwf PORTA
    return
show1:
    movlw 0b00000110
    movwf PORTA
    return
show2:
    movlw 0b01011011
    movwf PORTA
    return
show3:
    movlw 0b01001111
    movwf PORTA
    return
show4:
    movlw 0b01100110
    movwf PORTA
    return
show5:
    movlw 0b01101101
    movwf PORTA
    return
show6:
    movlw 0b01111101
    movwf PORTA
    return
show7:
    movlw 0b00000111
    movwf PORTA
    return
show8:
    movlw 0b01111111
    movwf PORTA
    return
show9:
    movlw 0b01101111
    movwf PORTA
    return
main:
    movlw 0b01110000
    movwf OSCCON
