* Prints, twice, the address at which it believes it is running. It is linked
* at 0 and loaded at $4000. Put a breakpoint on the line "again", then try
* each loader in the project's settings.
*
* relocate  adds $4000 to the address in the line marked FIXED. The program
*           prints 4000, and Move Program is refused: it is stuck there.
*
* base      changes nothing, and hardware adds $4000 to each address. The
*           program prints 0000 wherever you move it. Only the base register
*           changes.
*
* copy      changes nothing and has no hardware, so it refuses the line marked
*           FIXED. Make that "leax message,pcr". The program then prints 4000
*           and, after a move, its new address.

        include "sim-6809.inc"

        .text
start   bsr     report
again   bsr     report
        rts

report  ldx     #message        ; FIXED
print   lda     ,x+
        beq     where
        sta     CONSOLE
        bra     print
where   leax    start,pcr       ; relative to the PC, so right at any address
        tfr     x,d
        bsr     byte
        tfr     b,a
        bsr     byte
        lda     #10
        sta     CONSOLE
        rts

* Prints A as two hex digits.
byte    pshs    a
        lsra
        lsra
        lsra
        lsra
        bsr     digit
        puls    a
digit   anda    #15
        leax    digits,pcr
        lda     a,x
        sta     CONSOLE
        rts

        .const
message .asciz  "running at "
digits  .ascii  "0123456789ABCDEF"

        end     start
