; Adds up a table. This machine has no console, so follow the program in the
; debugger: F11 steps, and the registers and the memory show the result.

        org     $1000
start   ldx     #table
        ldd     #0
next    addb    ,x+
        adca    #0
        cmpx    #total
        bne     next
        std     total
        rts                     ; returning ends the run

table   fcb     10,200,30,140,50
total   rmb     2

        end     start
