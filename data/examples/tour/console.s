* Text and decimal numbers on the console.

        external echo,output
        global  print,print_number,read_number

NEWLINE equ     10

        .text
* Prints the text at X, up to a zero.
print   lda     ,x+
        beq     printed
        jsr     output
        bra     print
printed rts

* Prints D, which must not be 0, in decimal.
print_number
        ldx     #powers
skip    cmpd    ,x++            ; leave out leading zeros
        blo     skip
        leax    -2,x
digit   clr     ,-s             ; counts how often this power of ten goes in
count   inc     ,s
        subd    ,x
        bhs     count
        addd    ,x++
        pshs    d
        lda     2,s
        adda    #'0'-1
        jsr     output
        puls    d
        leas    1,s
        cmpx    #powers_end
        bne     digit
        rts

* Reads a line, and gives the number that its digits spell in D.
read_number
        ldx     #0
read    jsr     echo
        cmpa    #NEWLINE
        beq     entered
        suba    #'0'
        cmpa    #9
        bhi     read            ; not a digit
        pshs    a
        tfr     x,d
        leax    d,x             ; twice
        tfr     x,d
        leax    d,x             ; four times
        leax    d,x
        leax    d,x
        leax    d,x             ; ten times
        puls    b
        abx
        bra     read
entered tfr     x,d
        rts

        .const
powers  dw      10000,1000,100,10,1
powers_end

        end
