* Reads a line and draws a bar for each character in it. The counting, and
* its unit tests, are in tally.s.

        external input,output,tally,get_count

NEWLINE equ     10

        .text
start   ldx     #prompt
print   lda     ,x+
        beq     read
        jsr     output
        bra     print

read    jsr     input
        cmpa    #' '
        blo     report          ; Enter
        jsr     output
        jsr     tally
        bra     read

report  bsr     newline
        ldb     #'!'            ; the first character that shows
row     tfr     b,a
        jsr     get_count
        cmpx    #0
        beq     next
        jsr     output
        lda     #' '
        jsr     output
        lda     #'*'
bar     jsr     output
        leax    -1,x
        bne     bar
        bsr     newline
next    incb
        bpl     row
        rts

newline lda     #NEWLINE
        jmp     output

        .const
prompt  .asciz  "Type a line: "

        end     start
