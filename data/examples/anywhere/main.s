; One program at two addresses. It says where it is, copies its own bytes to
; another place, and runs there too.
;
; The 8085 has no relative addressing, yet this is ordinary source: the
; project's "pic" setting converts each instruction that holds an address.
; Turn that off, and the "copy" loader names the first line in its way.
; Change "load-at", or stop in the debugger and choose Move Program, and it
; works all the same.

        include sim-8085.inc

SECOND  equ     7000h           ; where the copy goes

        org     1000h
start:  lxi     h,message
        call    print
        lxi     h,start         ; worked out as it runs
        mov     a,h
        call    puthex
        mov     a,l
        call    puthex
        mvi     a,10
        out     CONSOLE

        lda     copied
        ora     a
        rnz                     ; this is the copy, so finish
        inr     a
        sta     copied

        lxi     h,start
        lxi     d,SECOND
        mvi     b,last-start
copy:   mov     a,m
        stax    d
        inx     h
        inx     d
        dcr     b
        jnz     copy
        jmp     SECOND

; Prints the text at HL, up to a zero.
print:  mov     a,m
        ora     a
        rz
        out     CONSOLE
        inx     h
        jmp     print

; Prints A as two hex digits.
puthex: push    psw
        rrc
        rrc
        rrc
        rrc
        call    digit
        pop     psw
digit:  ani     0fh
        adi     90h             ; two decimal adjustments make 0 to 15 into '0' to 'F'
        daa
        aci     40h
        daa
        out     CONSOLE
        ret

message:
        db      'running at ',0
copied: db      0
last:

        end     start
