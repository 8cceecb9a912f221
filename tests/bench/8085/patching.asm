; Self-modifying code: a copy loop that steps the addresses in its own instructions.

        org     1000h
start:  lxi     sp,1000h
        lxi     b,1200
again:  lxi     h,2000h
        lxi     d,4000h
next:   shld    load+1
        xchg
        shld    store+1
        xchg
load:   lda     2000h
key:    adi     1
        sta     key+1
store:  sta     4000h
        inx     h
        inx     d
        mov     a,h
        cpi     30h
        jnz     next
        dcx     b
        mov     a,b
        ora     c
        jnz     again
        lda     key+1
        ani     3fh
        adi     30h
        out     0
        xra     a
        out     2
        hlt
        end     start
