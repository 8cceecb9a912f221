; Prints a greeting. F7 builds it, and F5 runs it in the debugger.

        extrn   output          ; from the runtime library: prints A

        cseg
start:  lxi     h,greeting
next:   mov     a,m
        ora     a
        rz                      ; a zero ends the text, and returning ends the run
        call    output
        inx     h
        jmp     next

        .const
greeting:
        db      'hello, world',10,0

        end     start
