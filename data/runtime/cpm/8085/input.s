; Waits for a character from the console and gives it in A, with no echo.
        global  input

        .text
input:  push    b
        push    d
        push    h
again:  mvi     c,6             ; direct console input, which gives 0 for none
        mvi     e,0ffh
        call    5
        ora     a
        jz      again
        pop     h
        pop     d
        pop     b
        ret
