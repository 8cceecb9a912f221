* Sends the character in A through the 6850.
        global  output

        .text
output  pshs    b
busy    ldb     $a000
        bitb    #2              ; is there room for it?
        beq     busy
        sta     $a001
        puls    b,pc
