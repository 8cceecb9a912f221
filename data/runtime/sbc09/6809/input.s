* Waits for a character from the 6850 and gives it in A.
        global  input

        .text
input   lda     $a000
        bita    #1              ; has one been received?
        beq     input
        lda     $a001
        rts
