* Waits for a character from the console and gives it in A.
        global  input

        .text
input   lda     $ff00
        rts
