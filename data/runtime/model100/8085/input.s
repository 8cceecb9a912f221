; Waits for a key and gives it in A.
        global  input

        .text
input:  jmp     12cbh           ; CHGET
