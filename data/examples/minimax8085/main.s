; A ROM for the board that minimax8085.machine describes. It prints a
; greeting, then the code of each key that you press.

SERDATA equ     08h
SERCTRL equ     09h
TXRDY   equ     01h             ; status: there is room for a byte to send
RXRDY   equ     02h             ; status: a byte has been received
CR      equ     13
LF      equ     10

        org     0               ; the CPU starts here
reset:  lxi     sp,0            ; the first push goes to the end of the RAM
        lxi     h,setup
        mvi     b,greeting-setup
init:   mov     a,m
        out     SERCTRL
        inx     h
        dcr     b
        jnz     init

print:  mov     a,m             ; HL is now at the greeting
        ora     a
        jz      keys
        call    putc
        inx     h
        jmp     print

keys:   in      SERCTRL
        ani     RXRDY
        jz      keys
        in      SERDATA
        call    puthex
        mvi     a,' '
        call    putc
        jmp     keys

; Sends A as two hex digits.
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

; Sends A.
putc:   push    psw
busy:   in      SERCTRL
        ani     TXRDY
        jz      busy
        pop     psw
        out     SERDATA
        ret

setup:  db      0,0,0,40h       ; resets the 8251, whatever it was waiting for
        db      4eh             ; mode: clock / 16, 8 bits, no parity, 1 stop bit
        db      37h             ; command: send and receive
greeting:
        db      'hello, world',CR,LF,0

        end
