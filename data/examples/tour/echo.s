* A small relocatable module, with one of everything: it names what it
* needs, offers what it has, and keeps code and data in separate psects.

        external input,output   ; the linker finds these in the runtime library
        global  echo,typed

        .data
typed   db      0               ; the latest character

        .text
* Waits for a character, shows it, and gives it in A.
echo    jsr     input
        cmpa    #13             ; Enter may come as a return or a line feed
        bne     keep
        lda     #10
keep    sta     typed
        jsr     output
        sta     mailbox
        rts

        .abs
mailbox equ     1234h           ; an absolute address, which the linker leaves alone

        end
