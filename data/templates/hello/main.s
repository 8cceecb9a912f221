* Prints a greeting. F7 builds it, and F5 runs it in the debugger.

        external output         ; from the runtime library: prints A

        .text
start   ldx     #greeting
next    lda     ,x+
        beq     done            ; a zero ends the text
        jsr     output
        bra     next
done    rts                     ; returning ends the run

        .const
greeting .asciz "hello, world\n"

        end     start
