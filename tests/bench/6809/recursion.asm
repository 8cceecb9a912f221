* Calls, returns and stack frames: Fibonacci of 24, the slow way, many times.

        org     $1000
start   lds     #$1000
        lda     #60
        sta     rounds
again   ldd     #24
        bsr     fib
        dec     rounds
        bne     again
        andb    #$3f
        addb    #$30
        stb     $ff00
        clra
        sta     $ff02

fib     cmpd    #2
        blo     small
        subd    #1
        pshs    d,x
        bsr     fib
        std     2,s
        puls    d
        subd    #1
        bsr     fib
        addd    ,s++
small   rts

rounds  fcb     0
        end     start
