; Writes the character in A to the console.
        global  output

        .text
output: out     0
        ret
