* Reads a line and draws a bar for each character in it. The counting, and
* its unit tests, are in tally.s.

        external input,output,tally,get_count

SPACE   equ     32
STAR    equ     42
NEWLINE equ     10

        .text
start   ldx     #prompt
print   lda     ,x+
        beq     read
        jsr     output
        bra     print

read    jsr     input
        cmpa    #SPACE
        blo     report          ; Enter
        jsr     output
        jsr     tally
        bra     read

report  bsr     newline
        ldb     #SPACE+1
row     tfr     b,a
        jsr     get_count
        cmpx    #0
        beq     next
        jsr     output
        lda     #SPACE
        jsr     output
        lda     #STAR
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
