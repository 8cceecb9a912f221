; Shifts, carries and branches that are hard to predict: a 16-bit random number generator.

        org     1000h
start:  lxi     sp,1000h
        lxi     h,1
        mvi     a,8
        sta     rounds
outer:  lxi     b,0
inner:  push    b
        xchg
        lxi     b,25173
        call    times
        lxi     d,13849
        dad     d
        pop     b
        dcx     b
        mov     a,b
        ora     c
        jnz     inner
        lda     rounds
        dcr     a
        sta     rounds
        jnz     outer
        mov     a,l
        ani     3fh
        adi     30h
        out     0
        xra     a
        out     2
        hlt

; HL = BC * DE
times:  lxi     h,0
        mvi     a,16
bit:    dad     h
        xchg
        dad     h
        xchg
        jnc     skip
        dad     b
skip:   dcr     a
        jnz     bit
        ret

rounds: db      0
        end     start
