; Calls, returns and the stack: Fibonacci of 24, the slow way, many times.

        org     1000h
start:  lxi     sp,1000h
        mvi     c,60
again:  mvi     a,24
        call    fib
        dcr     c
        jnz     again
        mov     a,l
        ani     3fh
        adi     30h
        out     0
        xra     a
        out     2
        hlt

fib:    mov     l,a
        mvi     h,0
        cpi     2
        rc
        dcr     a
        push    psw
        call    fib
        pop     psw
        push    h
        dcr     a
        call    fib
        pop     d
        dad     d
        ret
        end     start
