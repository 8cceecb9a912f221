* Writes the character in A to the console.
        global  output

        .text
output  sta     $ff00
        rts
