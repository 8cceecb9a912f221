* An indirect-threaded interpreter, as in Forth, that sums squares.

        org     $1000
start   lds     #$1000
        ldu     #$0e00
        ldy     #main
        bra     next

lit     fdb     *+2
        ldd     ,y++
push    pshu    d
next    ldx     ,y++
        jmp     [,x]
index   fdb     *+2
        ldd     ,s
        bra     push
square  fdb     *+2
        lda     1,u
        tfr     a,b
        mul
        std     ,u
        bra     next
plus    fdb     *+2
        pulu    d
        addd    ,u
        std     ,u
        bra     next
for     fdb     *+2
        pulu    x
        pshs    x
        bra     next
loop    fdb     *+2
        ldx     ,s
        leax    -1,x
        stx     ,s
        beq     leave
        ldy     ,y
        bra     next
leave   leas    2,s
        leay    2,y
        bra     next
bye     fdb     *+2
        ldb     1,u
        andb    #$3f
        addb    #$30
        stb     $ff00
        clra
        sta     $ff02

main    fdb     lit,0,lit,51,for
outer   fdb     lit,30001,for
inner   fdb     index,square,plus,loop,inner
        fdb     loop,outer,bye
        end     start
