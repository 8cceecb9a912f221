* Self-modifying code: a copy loop that steps the addresses in its own instructions.

        org     $1000
start   lds     #$1000
        ldy     #1200
again   ldx     #$2000
        stx     load+1
        ldx     #$4000
        stx     store+1
load    lda     $2000
key     adda    #1
        sta     key+1
store   sta     $4000
        inc     load+2
        inc     store+2
        bne     load
        inc     load+1
        inc     store+1
        ldb     load+1
        cmpb    #$30
        bne     load
        leay    -1,y
        bne     again
        anda    #$3f
        adda    #$30
        sta     $ff00
        clra
        sta     $ff02
        end     start
