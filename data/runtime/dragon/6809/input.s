* Waits for a key and gives it in A.
        global  input

        .text
input   jsr     $8006           ; INCH
        beq     input
        rts
