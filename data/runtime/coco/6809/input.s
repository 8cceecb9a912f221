* Waits for a key and gives it in A.
        global  input

        .text
input   jsr     [$a000]         ; POLCAT
        beq     input
        rts
