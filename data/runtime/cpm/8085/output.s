; Writes the character in A to the console.
        global  output

        .text
output: push    psw
        push    b
        push    d
        push    h
        mvi     c,2             ; console output
        mov     e,a
        call    5
        pop     h
        pop     d
        pop     b
        pop     psw
        ret
