* Device traffic: a loop that only writes the console, then one that waits for it as a driver does.

        org     $1000
start   lds     #$1000
        lda     #'b
        ldy     #60
blind   ldx     #0
write   sta     $ff00
        eora    #1
        leax    -1,x
        bne     write
        leay    -1,y
        bne     blind

        ldu     #$ff00
        ldy     #20
polite  ldb     1,u
        bitb    #$80
        bne     polite
        sta     ,u
        leax    -1,x
        bne     polite
        leay    -1,y
        bne     polite
        clra
        sta     $ff02
        end     start
