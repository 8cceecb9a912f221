* Prints the character in A.
        global  output

        .text
output  jmp     $800c           ; OUTCH
