; Asks your name and greets you, through the BDOS.

        include cpm.inc

CR      equ     13
LF      equ     10
ROOM    equ     32              ; for the name

        org     100h
start:  lxi     d,question
        call    print
        lxi     d,line
        mvi     c,READLN
        call    BDOS

        lda     length          ; end the name as PRINTS wants it
        mov     l,a
        mvi     h,0
        lxi     d,answer
        dad     d
        mvi     m,'$'

        lxi     d,greeting
        call    print
        lxi     d,answer
        call    print
        lxi     d,newline
        call    print
        jmp     WBOOT

; Prints the text at DE, up to a dollar sign.
print:  mvi     c,PRINTS
        jmp     BDOS

question:
        db      'Your name? $'
greeting:
        db      CR,LF,'hello, $'
newline:
        db      CR,LF,'$'

line:   db      ROOM
length: ds      1
answer: ds      ROOM+1

        end     start
