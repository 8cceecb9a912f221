* Asks for numbers and prints their prime factors.
*
* F7 builds the project, and the Memory Map then shows where each psect
* of each module went. F9 sets a breakpoint: try one at "found". F5 runs,
* F10 and F11 step, and with Ctrl they go backwards.

        external print,print_number,read_number ; in console.s

        .text
start   ldx     #welcome
        jsr     print
ask     ldx     #prompt
        jsr     print
        jsr     read_number
        cmpd    #2
        blo     finish
        bsr     factorise
        bra     ask
finish  ldx     #farewell
        jsr     print
        rts

* Prints the factors of D by trying each divisor in turn.
factorise
        std     rest
        jsr     print_number
        ldx     #equals
        jsr     print
        ldd     #2
        std     divisor
try     ldd     rest
        bsr     divide
        cmpx    divisor         ; past the square root, what is left is prime
        blo     last
        cmpd    #0
        beq     found
        inc     divisor+1       ; the square root of a word fits in a byte
        bne     try
last    ldd     rest
        jsr     print_number
        ldx     #newline
        jmp     print
found   stx     rest
        ldd     divisor
        jsr     print_number
        ldx     #times
        jsr     print
        bra     try

* Divides D by "divisor": the quotient is in X and the remainder in D.
divide  ldx     #-1
subtract
        leax    1,x
        subd    divisor
        bhs     subtract
        addd    divisor
        rts

        .const
welcome .asciz  "Type a number from 2 to 65535, or just Enter to finish.\n"
prompt  .asciz  "> "
equals  .asciz  " = "
times   .asciz  " x "
newline .asciz  "\n"
farewell .asciz "Goodbye.\n"

        .bss
rest    rmb     2               ; the part that is still to be factorised
divisor rmb     2

        .stack
        rmb     64

        end     start
