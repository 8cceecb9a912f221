; A whole ROM for the board: it prints a greeting, then echoes what you type.

        include "sbc09.inc"

CR      equ     13
LF      equ     10

        org     $c000
reset   lds     #$8000          ; the end of the RAM
        lda     #$03            ; reset the 6850
        sta     ACIACS
        lda     #$15            ; 115200 baud, 8 bits, no parity, 1 stop bit
        sta     ACIACS

        ldx     #greeting
print   lda     ,x+
        beq     echo
        bsr     putc
        bra     print

echo    bsr     getc
        bsr     putc
        cmpa    #CR
        bne     echo
        lda     #LF
        bsr     putc
        bra     echo

; Waits for a character and gives it in A.
getc    lda     ACIACS
        bita    #RDRF
        beq     getc
        lda     ACIADATA
        rts

; Sends A. Changes B.
putc    ldb     ACIACS
        bitb    #TDRE
        beq     putc
        sta     ACIADATA
        rts

greeting
        fcc     "hello, world"
        fcb     CR,LF,0

        org     $fffe           ; the CPU starts at the address that it finds here
        fdb     reset
