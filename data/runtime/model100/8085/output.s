; Prints the character in A.
        global  output

        .text
output: jmp     4b44h           ; LCD
