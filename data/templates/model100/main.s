; Prints a greeting, underlines it, and waits for a key.

        include model100.inc

        org     0e000h
start:  call    CLS
        mvi     h,15            ; column
        mvi     l,4             ; row
        call    POSIT
        lxi     h,greeting
        call    PUTSTR

        mvi     d,84            ; x
        mvi     e,34            ; y
line:   push    d               ; PLOT changes every register
        call    PLOT
        pop     d
        inr     d
        mov     a,d
        cpi     156
        jnz     line

        call    CHGET
        jmp     MENU

greeting:
        db      'hello, world',0

        end     start
