; Device traffic: a loop that writes the console every few instructions.

        org     1000h
start:  lxi     sp,1000h
        lxi     b,20000
        mvi     d,0
again:  mvi     a,'b'
write:  out     0
        xri     1
        dcr     d
        jnz     write
        dcx     b
        mov     a,b
        ora     c
        jnz     again
        out     2
        hlt
        end     start
