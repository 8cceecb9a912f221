; Waits for a character from the console and gives it in A.
        global  input

        .text
input:  in      0
        ret
