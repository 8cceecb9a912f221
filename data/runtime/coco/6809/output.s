* Prints the character in A.
        global  output

        .text
output  jmp     [$a002]         ; CHROUT
