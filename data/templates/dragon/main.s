; Prints a greeting, draws a bar of each colour, and waits for a key.

        include "dragon.inc"

CR      equ     13
BLOCK   equ     $8f             ; a solid semigraphics cell; bits 6 to 4 are its colour

        org     $3000
start   jsr     CLS
        ldx     #greeting
print   lda     ,x+
        beq     bars
        jsr     OUTCH
        bra     print

bars    ldx     #SCREEN+4*32    ; the fifth row
        lda     #BLOCK
bar     ldb     #32
cell    sta     ,x+
        decb
        bne     cell
        adda    #$10
        bcc     bar

wait    jsr     INCH
        beq     wait
        rts                     ; back to BASIC

greeting
        fcc     "HELLO, WORLD"
        fcb     CR
        fcc     "PRESS ANY KEY"
        fcb     CR,0

        end     start
